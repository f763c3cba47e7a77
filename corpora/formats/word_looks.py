"""How Word's formatting changes the look of a run."""

from xml.etree.ElementTree import Element

from corpora.formats.draft import BLACK, WHITE, Look, parse_colour, parse_points

_OFF = ("0", "false", "off")


def points_of(value: str | None, per_point: int, default: float) -> float:
    """Strict files may give a unit. Others count in fractions of a point."""
    points = parse_points(value)
    if value is None or points is None:
        return default
    return points if value[-1].isalpha() else points / per_point


def shaded(look: Look, properties: Element | None) -> Look:
    shading = None if properties is None else properties.find("shd")
    if shading is None:
        return look
    if shading.get("val", "clear") not in ("clear", "nil"):  # a pattern
        return look._replace(background=None)
    return look._replace(background=parse_colour(shading.get("fill")) or look.background)


def with_run(look: Look, properties: Element | None) -> Look:
    if properties is None:
        return look
    look = shaded(look, properties)
    for setting in properties:
        value = setting.get("val")
        match setting.tag:
            case "color":
                look = look._replace(colour=parse_colour(value))
            case "sz":
                look = look._replace(points=points_of(value, 2, look.points))
            case "vanish":
                look = look._replace(hidden=value not in _OFF)
            case "highlight" if value != "none":
                look = look._replace(background={"white": WHITE, "black": BLACK}.get(value or ""))
    return look

"""What two aligned sentences both say, in their own words: the frames and roles that they share,
without FrameNet's names for them."""

from typing import NamedTuple

from corpora.spans import Span, hull
from frames.annotation import Frame
from frames.relations import rarity
from reports.findings import SentencePair, SpanPair

MOST_STATEMENTS, MOST_MENTIONS = 2, 5  # for one pair of sentences
ACTION = "key word"

_QUESTIONS = {
    "who": """Addressee Assailant Assessor Author Avenger Benefited_party Builder Buyer Child
        Cognizer Communicator Competitor Cook Creator Defendant Donor Driver Employee Employer
        Evaluator Experiencer Grantee Helper Ingestor Inspector Interlocutor_1 Interlocutor_2
        Interlocutors Judge Killer Leader Member Offender Owner Participant Participants Partner_1
        Partner_2 Partners Perceiver Perceiver_agentive Perceiver_passive Performer Perpetrator
        Person Producer Professional Protagonist Reader Recipient Researcher Resident Responder
        Seller Sender Speaker Student Supplier Suspect Teacher Traveler Victim Voter""",
    "who or what": """Actor Affected Agent Dependent_entity Entity Entity_1 Entity_2 Evaluee Patient
        Self_mover Theme Undergoer""",
    "where": "Area Ground Location Path Place Relative_location",
    "where to": "Direction Goal",
    "where from": "Origin Source",
    "when": "Circumstances Condition Landmark_period Relative_time Time",
    "how long": "Duration",
    "how often": "Frequency",
    "how": "Manner Means Instrument Medium",
    "how much": "Amount Count Degree Difference Extent Money Number Price Quantity Rate Value",
    "why": "Explanation Reason Support",
    "the cause": "Cause Hindrance Potential_hindrance Stimulus",
    "the result": "Consequence Effect Outcome Result",
    "what for": "Purpose",
    "about what": "Subject Topic",
}
_QUESTION_OF = {role: asked for asked, roles in _QUESTIONS.items() for role in roles.split()}
# Any two sentences share these: they are grammar, more than something that is said.
_GRAMMAR = frozenset(
    """Capability Cardinal_numbers Concessive Conditional_occurrence Degree Desirable_event Entity
    Existence Increment Intentionally_act Interior_profile_relation Likelihood Locative_relation
    Negation Ordinal_numbers Partitive Possession Possibility Proportional_quantity Quantified_mass
    Relational_quantity Required_event Spatial_contact Temporal_collocation Time_vector""".split()  # noqa: SIM905
)


class Piece(NamedTuple):
    question: str
    a: Span
    b: Span


class Statement(NamedTuple):
    pieces: list[Piece]  # in the first sentence's order

    @property
    def extent(self) -> Span:
        return hull(piece.a for piece in self.pieces)


class Shared(NamedTuple):
    statements: list[Statement]
    mentions: list[SpanPair]  # things that both name, with nothing said of them in common


def both_say(sentences: SentencePair) -> Shared:
    """The fullest statements, leaving out those that lie within a fuller one."""
    both = [(a, b) for a, b in sentences.frames if a and b and not {a.name, b.name} & _GRAMMAR]
    both.sort(key=lambda frames: -rarity(frames[0].name))
    found = sorted((_statement(a, b, sentences) for a, b in both), key=lambda s: -len(s.pieces))
    statements: list[Statement] = []
    mentions = []
    for one in found:
        action = next(piece for piece in one.pieces if piece.question == ACTION)
        if any(piece.a.overlap(action.a) for shown in statements for piece in shown.pieces):
            continue
        if len(one.pieces) > 1 and len(statements) < MOST_STATEMENTS:
            statements.append(one)
        else:
            mentions.append((action.a, action.b))
    return Shared(sorted(statements, key=lambda s: s.extent), sorted(mentions[:MOST_MENTIONS]))


def _statement(a: Frame, b: Frame, sentences: SentencePair) -> Statement:
    ours, theirs = _fillers(a, sentences.a.start), _fillers(b, sentences.b.start)
    pieces = [
        Piece(_QUESTION_OF.get(role, "what") if role else ACTION, span, theirs[role])
        for role, span in ours.items()
        if role in theirs and (not role or _are_comparable(span, theirs[role]))
    ]
    return Statement(sorted(pieces, key=lambda piece: piece.a))


def _are_comparable(a: Span, b: Span) -> bool:
    """Where one filler is far longer than the other, the labeller has usually erred."""
    shorter, longer = sorted((a.length, b.length))
    return longer <= 2 * shorter + 20


def _fillers(frame: Frame, start: int) -> dict[str, Span]:
    """The target under no name, and each role's longest filler that is apart from it."""
    target = Span(start + frame.start, start + frame.end)
    found = {"": target}
    for role in sorted(frame.roles, key=lambda role: role.end - role.start):
        span = Span(start + role.start, start + role.end)
        if not span.overlap(target):
            found[role.name] = span
    return found

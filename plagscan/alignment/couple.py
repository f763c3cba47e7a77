"""Two texts under comparison, and the evidence that both of them allow."""

from dataclasses import dataclass

from plagscan.alignment.profile import Profile


@dataclass(frozen=True)
class Couple:
    a: Profile
    b: Profile
    static: bool  # word vectors, for English
    encoded: bool  # both texts are encoded whole
    in_class: bool  # and both have a class around them

    @classmethod
    def of(cls, a: Profile, b: Profile, encoded: bool = False) -> "Couple":
        english = a.english and b.english
        in_class = english and a.context is not None and b.context is not None
        return cls(a, b, english, in_class or (english and encoded), in_class)

    @property
    def flags(self) -> list[float]:
        """Tells the judge which features are zero for lack of evidence."""
        return [self.static, self.encoded, self.in_class]

    def flipped(self) -> "Couple":
        return Couple(self.b, self.a, self.static, self.encoded, self.in_class)

"""What an action gives back."""

from dataclasses import dataclass, field

from scorebook.support.words import counted


@dataclass(frozen=True)
class Receipt:
    """What was done, in a sentence, with any warnings. `id` is that of the team, player or score."""

    summary: str
    notices: list[str] = field(default_factory=list)
    id: str = ""


@dataclass
class Imported:
    """How many games were new, extended or unchanged. `skipped` says why each of the others was left out."""

    new: int = 0
    extended: int = 0
    unchanged: int = 0
    skipped: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)  # the ids of those that wait for the commissioner
    dry_run: bool = False

    @property
    def summary(self) -> str:
        others = {"extended": self.extended, "already in the book, unchanged": self.unchanged}
        others |= {"held out of the standings": len(self.held), "skipped": len(self.skipped)}
        counts = (f"{count} {what}." for what, count in others.items() if count)
        done = "Nothing was written. It would import" if self.dry_run else "Imported"
        return " ".join([f"{done} {counted(self.new, 'game')}.", *counts])


@dataclass(frozen=True)
class Exported(Receipt):
    """The receipt of an export, which is not `whole` if something damaged had to be left out."""

    whole: bool = True

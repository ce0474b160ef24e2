"""An amendment that is refused only for now, since an answer or one more part would make it whole."""

from scorebook.game.fold import Game
from scorebook.notation.amendment import Amendment
from scorebook.refusals import Impossible

REPLAY = "Play the later plays again"


class Wanting(Impossible):
    """`game` is where the play at `address` needs more than `so_far`: an answer, or else another result.

    `ways` are whole lines that get past the refusal in some other way, by what each does.
    """

    amendment: Amendment | None = None

    def __init__(self, message: str, address: str = "", game: Game | None = None, so_far: str = "") -> None:
        super().__init__(message)
        self.address, self.game, self.so_far = address, game, so_far
        self.problem = message  # without any advice on what to type
        self.ways: dict[str, str] = {}

    def line_with(self, answer: str) -> str:
        assert self.amendment is not None
        return str(self.amendment.with_part(self.address, f"{self.so_far} {answer}"))

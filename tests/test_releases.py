"""A program that was written against a release keeps working."""

from pathlib import Path

from tests.helpers.surface import surface

RELEASES = sorted(Path(__file__).with_name("fixtures").glob("release-*.txt"))


def test_all_that_each_release_offered_is_still_there(tmp_path):
    today = set(surface(tmp_path))
    today.add(
        "command scorebook roster import needs 1 arguments and the flags ['--team']"
    )  # it is optional now
    lost = {file.name: sorted(set(file.read_text("utf-8").splitlines()) - today) for file in RELEASES}
    assert "release-4d4b59e.txt" in lost
    assert lost == {name: [] for name in lost}

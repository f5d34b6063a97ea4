"""Each misuse of the keys for goals, picks, sketches and hints is named, with its cure."""

import pytest

from app import lessons
from app.errors import LabError

GOAL = 'set.view.scene = "own-line"\ngoal = "mistakes of own-line"\n'
LINE = GOAL + 'may_set = ["line.own"]\n'
CURVES = 'set.view.scene = "learning-curves"\n'
CHOICE = 'choices = ["a", "b", "c"]\nright = 1\n'


@pytest.fixture
def load(tmp_path):
    def load(keys, version=3, top="", ask="Well?"):
        path = tmp_path / "lesson.toml"
        text = f'version = {version}\n{top}\n[[step]]\nask = "{ask}"\n{keys}'
        path.write_text(text, encoding="utf-8")
        return lessons.load(path)

    return load


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (GOAL + "at_most = 1", "needs may_set or may_add"),
        (LINE, "needs at_most or at_least"),
        (LINE + 'at_most = "best"', "at_most must be a number, or the name"),
        (LINE + "at_most = nan", "at_most must be a number"),
        (LINE + "at_most = 1\nat_least = 2", "cannot be reached"),
        (LINE + 'at_most = 1\nwithin = "5%"', "not a share"),
        (LINE + "at_most = 5\npercent = true", "stands for 500%"),
        (LINE + "at_most = 1\nright = 1", "With goal, leave out right"),
        (LINE + 'at_most = 1\nnumbers.reached = "mistakes of own-line"', "another name"),
        (GOAL + 'at_most = 1\nmay_set = ["nothing"]', "no setting named"),
        (GOAL + 'at_most = 1\nmay_set = ["view.scene"]', "what is shown or run"),
        (GOAL + 'at_most = 1\nmay_set = ["alpha"]', "scene cannot change"),
        (GOAL + "at_most = 1\nmay_add = 999", "up to 50"),
        ('goal = "nonsense"\nat_most = 1\nmay_add = 1', "COLUMN of EXPERIMENT"),
        (CURVES + 'goal = "q of learning-curves"\nat_most = 1\nmay_add = 1', "No points can be"),
        (CURVES + 'goal = "q of learning-curves"\nat_most = 1\nmay_set = "alpha"', "not depend"),
        ("at_most = 1", "at_most needs goal"),
        ('pick = "dot"', "one of point, curve, place"),
        ('pick = "place"\nright = 1', "right must give x or y"),
        ('pick = "place"\nright = {}', "right must give x or y"),
        ('pick = "place"\nright.x = [1]', "x must be a number"),
        ('pick = "place"\nright.x = 1\nwithin = 0', "above 0"),
        ('pick = "place"\nright.x = 1\non = "nowhere"', "question's view shows only"),
        ('pick = "place"\nright.x = 1\nvary.seed = true', "right answer is fixed"),
        ('pick = "point"\nright.x = 1\nwithin = 1', "takes no within"),
        ('pick = "curve"\namong = ["a", "a"]\nright = 1', "different curves"),
        ('pick = "curve"\namong = ["a", "b"]\nright = 3', "from 1 to 2"),
        ('sketch = "a"\nwithin = 8', "share of the plot's height"),
        (CURVES + 'sketch = "gibbs"\nreveal.view.scene = "teacher"', "answer's view shows only"),
        ("right.x = 1", "right must be a number"),
        (CHOICE + "hints.2 = 3", "must be text"),
        (CHOICE + 'hint = "{reached}"', "neither one of the step's numbers"),
        (CHOICE + 'read_more = "nowhere"', "read_more accepts"),
    ],
)
def test_a_mistake_is_named(load, keys, cause):
    with pytest.raises(LabError, match=f"step 1: .*{cause}"):
        load(keys)


def test_a_question_cannot_quote_what_was_reached(load):
    with pytest.raises(LabError, match="known only after Check"):
        load(LINE + "at_most = 1", ask="Beat {reached}.")


@pytest.mark.parametrize("top", ['learnt = "One."', "learnt = [1]", 'learnt = ["a","b","c","d"]'])
def test_what_was_learnt_is_up_to_three_texts(load, top):
    with pytest.raises(LabError, match="learnt must list up to 3"):
        load("", top=top)


@pytest.mark.parametrize("keys", [CHOICE + 'hints.4 = "?"', 'words = true\nhint = "?"'])
def test_a_hint_that_is_never_shown_gets_a_notice(load, keys):
    (notice,) = load(keys).steps[0].notices
    assert "hint" in notice


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("keys", ['goal = "a"', 'pick = "point"', 'sketch = "a"', 'hint = "a"'])
def test_older_versions_refuse_the_new_keys(load, version, keys):
    with pytest.raises(LabError, match="needs the line version = 3"):
        load(keys, version)


def test_version_2_keeps_the_order_of_its_choices(load):
    def orders(version):
        lesson = load(CHOICE, version)
        return {tuple(lesson.for_variant(each).steps[0].shown_choices) for each in range(30)}

    assert orders(2) == {((1, "a"), (2, "b"), (3, "c"))}
    assert len(orders(3)) == 6

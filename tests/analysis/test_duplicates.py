import random

import numpy as np

from reviewpick.analysis.duplicates import near_duplicates

ONE = "Our corner room faced the canal, the mattress was firm, the shower ran hot and breakfast ended at ten sharp."
OTHER = "Our room faced a wall, the mattress sagged, the shower ran cold and breakfast was already over by nine."


def groups(model, *items):
    offsets = np.cumsum([0, *map(len, items)])
    return near_duplicates(model.analyse([text for item in items for text in item]), offsets).tolist()


def test_light_edits_are_grouped_within_their_item_only(model):
    assert groups(model, [OTHER, ONE, ONE.upper(), ONE + " Lovely!"], [], ["Hello", ONE]) == [0, 1, 1, 1, 0, 1]


def test_opposite_verdicts_and_wordless_texts_are_not_duplicates(model):
    assert groups(model, ["Recommended.", "Not recommended.", "recommended!", "", "!!!"]) == [0, 1, 0, 3, 4]
    assert groups(model) == []


def test_planted_copies_are_found_in_a_large_item(model):
    pick = random.Random(0)
    originals = [[f"w{pick.randrange(3000)}" for _ in range(40)] for _ in range(2000)]
    copies = [[*words[:20], "changed", *words[21:]] for words in originals]
    assert groups(model, [" ".join(words) for words in originals + copies]) == [*range(2000), *range(2000)]

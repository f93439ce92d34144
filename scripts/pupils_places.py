"""Which messages are the pupils': those that stand in one of these places, unless as an `aside`.

A place is a file, or some of its functions and classes. Of a function that has a block
`with speaking(language)`, only that counts. tests/test_pupils_languages.py shows pupils everything,
and fails if a message that was asked for stands elsewhere.
"""

import ast

WHOLE_FILE = ""

PAGES = """feed feed_end feed_start form languages list neighbors notice number page parts picks
    questions saved secret tablet test thanks turns words"""

PLACES = {
    "i18n.py": WHOLE_FILE,
    "explaining/pseudonyms.py": WHOLE_FILE,
    # The tablets.
    **{f"classroom/pages/templates/{name}.html": WHOLE_FILE for name in PAGES.split()},
    "classroom/pages/__init__.py": WHOLE_FILE,
    "classroom/pages/form.py": WHOLE_FILE,
    "classroom/pages/pupils.py": WHOLE_FILE,
    "classroom/pages/turns.py": "unsent_text",
    "classroom/changes/answering.py": WHOLE_FILE,
    "classroom/changes/round_changes.py": "too_late judge",
    "classroom/contents.py": "answer_to_change",
    "classroom/pupil_names.py": WHOLE_FILE,
    "classroom/rules.py": "task to_do check_picks",
    "explaining/own_lists.py": WHOLE_FILE,
    # The printouts.
    "printing/animal_slips.py": WHOLE_FILE,
    "printing/blind_slips.py": WHOLE_FILE,
    "printing/cards.py": WHOLE_FILE,
    "printing/guide.py": "_note",
    "teaching/guide_texts.py": "note_for_parents",
    "printing/own_sheets.py": WHOLE_FILE,
    "printing/sheet_parts.py": WHOLE_FILE,
    "printing/slips.py": WHOLE_FILE,
    "printing/star_sheets.py": WHOLE_FILE,
    "printing/worksheets.py": "worksheets _sheets _steps",
    # The words of a list, on a slip or a slide.
    "core/ranking/reranking.py": "picked_text",
    "core/methods/scorer.py": "votes_text why_nothing",
    "core/methods/wording.py": "accounts_of_list",
    "core/methods/similar_people.py": "label SimilarPeopleModel picked_by",
    # Nobody sees these, but fitting a method or working out an example asks for them.
    "explaining/worked_example.py": "cut_off_text",
    "core/methods/profiles.py": "factor_names",
    "core/methods/rating_neighbors.py": "label",
    # The slides.
    "teaching/common_steps.py": WHOLE_FILE,
    "teaching/examples.py": WHOLE_FILE,
    "teaching/favourites.py": WHOLE_FILE,
    "teaching/feed_steps.py": WHOLE_FILE,
    "teaching/stars.py": WHOLE_FILE,
    "experiments/blind_test.py": "_usual_sources",
    "explaining/blind_test_sentences.py": WHOLE_FILE,
    "explaining/feed_sentences.py": WHOLE_FILE,
    "explaining/profile_sums.py": "squares_text",
    "explaining/public_figures.py": WHOLE_FILE,
    "explaining/sentences.py": "people_text waiting",
    "widgets/class_survey/qr_code.py": WHOLE_FILE,
    "widgets/did_it_work/board.py": WHOLE_FILE,
    "leading/scenes/class_scenes.py": WHOLE_FILE,
    "leading/scenes/example_scenes.py": WHOLE_FILE,
    "leading/scenes/feed_scenes.py": WHOLE_FILE,
    "leading/scenes/period_scenes.py": WHOLE_FILE,
    "leading/scenes/list_scenes.py": WHOLE_FILE,
    "leading/scenes/rows.py": WHOLE_FILE,
    "leading/scenes/survey_scenes.py": WHOLE_FILE,
    "widgets/lesson/card_rows.py": WHOLE_FILE,
    "widgets/lesson/class_graph.py": WHOLE_FILE,
    "widgets/lesson/picture_stack.py": "_show_delete_button",
    "widgets/matrix_factorization/factor_grids.py": "_paint_names _paint_captions",
}


def pupils_lines(package, name):
    """The numbers of those lines of a file that are in its places."""
    text = (package / name).read_text(encoding="utf-8")
    if not name.endswith(".py"):
        return set(range(1, text.count("\n") + 2))
    module = ast.parse(text)
    parts = module.body
    if PLACES[name] != WHOLE_FILE:
        defined = ast.FunctionDef | ast.ClassDef
        by_name = {node.name: node for node in ast.walk(module) if isinstance(node, defined)}
        if gone := set(PLACES[name].split()) - set(by_name):
            raise LookupError(f"{name} has no {', '.join(gone)}: correct {__name__}")
        parts = [by_name[part] for part in PLACES[name].split()]
    blocks = (block for part in parts for block in _speaking_blocks(part) or [part])
    return {line for block in blocks for line in range(block.lineno, block.end_lineno + 1)}


def _speaking_blocks(part):
    body = part.body if isinstance(part, ast.FunctionDef) else []
    blocks = (node for node in body if isinstance(node, ast.With))
    return [node for node in blocks if "speaking(language)" in map(ast.unparse, node.items)]

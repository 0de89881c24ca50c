"""Front matter may be a JSON object."""

import pytest

import publisher


def web_page(folder, front_matter):
    (folder / "index.md").write_text("# Fen\n\nOpen water.\n")
    (folder / "page.md").write_text(f"{front_matter}\n\nThe heron lies.\n")
    return publisher.render_book(publisher.load_manuscript([folder]), format="html").data.decode()


@pytest.mark.parametrize(
    "front_matter",
    [
        '{\n"draft": true\n}',
        '{"title": "Birds", "draft":true}',
        '{\n  "build": {\n    "render": "never"\n  }\n}',
        '{\n  "title": "Birds"\n  "draft": true,\n}',
        '---\n{\n  "draft": true\n}\n---',
    ],
)
def test_it_hides_a_draft(tmp_path, front_matter):
    assert "heron" not in web_page(tmp_path, front_matter)


def test_it_gives_the_title_and_does_not_print(tmp_path):
    page = web_page(tmp_path, '{\n  "title": "Birds",\n  "draft": false,\n  "slug": null,\n  "mood": "sly"\n}')
    assert "heron" in page
    assert "Birds" in page
    assert "sly" not in page

"""The examples in the docs do what they say."""

import re
import shutil

from tests.support.flow import CHECKOUT, TINY_TREE, measure, pqhw, tiny_cycles


def block(page, language):
    text = (CHECKOUT / "docs" / page).read_text()
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_the_manifest_in_adding_a_design(tmp_path):
    folder = shutil.copytree(TINY_TREE / "tiny", tmp_path / "schoolbook")
    (folder / "design.toml").write_text(block("adding-a-design.md", "toml"))
    result = measure(tmp_path, design="schoolbook", set="saber", until="simulate")
    assert result.operations["mul"].cycles == tiny_cycles(256, 1)


def test_the_exec_example():
    command, answer = block("cli.md", "console").splitlines()
    call, arguments = re.fullmatch(r"\$ echo '(.*)' \| pqhw (.*)", command).groups()
    assert pqhw(*arguments.split(), stdin=call).stdout.strip() == answer


def test_every_link_between_pages_leads_somewhere():
    pages = [
        CHECKOUT / "README.md",
        *CHECKOUT.glob("docs/*.md"),
        *CHECKOUT.glob("rtl/cores/*/*.md"),
    ]
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in titles
                ]
                assert anchor in anchors, f"{page.name}: {path}#{anchor}"

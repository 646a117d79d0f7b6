"""The models write the official known-answer files again. The generator checks each digest."""

import pytest

from tests.support import kat_digests, official
from tests.support.vectors import vector_cases

FIRST_CASE_AND_ALL = [1, pytest.param(100, marks=pytest.mark.full)]


@pytest.mark.parametrize("count", FIRST_CASE_AND_ALL)
@pytest.mark.parametrize(
    ("generate", "name"),
    [
        *((official.ml_kem_cases, name) for name in kat_digests.ML_KEM),
        *((official.ntru_cases, name) for name in kat_digests.NTRU),
        *((official.cross_cases, name) for name in kat_digests.CROSS_FIRST_CASE),
    ],
)
def test_the_cases_have_the_published_digest(generate, name, count):
    assert len(generate(name, count)) == count


@pytest.mark.parametrize(("name", "spec"), kat_digests.HQC)
def test_hqcs_whole_file_has_the_published_digest(name, spec):
    assert len(official.hqc_cases(name, spec)) == 100


def test_cases_with_another_digest_are_refused(monkeypatch):
    monkeypatch.setitem(kat_digests.ML_KEM, "ml-kem-512", kat_digests.ML_KEM["ml-kem-768"])
    with pytest.raises(AssertionError, match=kat_digests.ML_KEM["ml-kem-768"][1][:8]):
        official.ml_kem_cases("ml-kem-512")


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("mlkem", "ml-kem-512"),
        ("ntru", "ntruhps2048509"),
        ("cross", "cross-rsdpg-1-balanced"),
        ("hqc", "hqc-1"),
    ],
)
def test_the_generated_case_is_the_first_of_the_vector_file(folder, name):
    from_file = vector_cases(folder, name)[0]
    generated = official.first_official_case(folder, name)
    assert generated.keys() == from_file.keys()
    fields = [key for key in generated if not key.startswith("bad_")]
    assert [generated[key] for key in fields] == [from_file[key] for key in fields]

import dataclasses

import pytest

from ciphergauge.bruteforce.attackers import Attacker, Basis, Rate
from ciphergauge.errors import Cancelled
from ciphergauge.experiments import fresh_process
from ciphergauge.progress import Progress
from ciphergauge.studies.engines import Engines
from ciphergauge.studies.running import run_study
from ciphergauge.studies.study import find_study, studies
from tests.comparisons import injected, usual_seconds
from tests.studies.labs import injected_labs

GHOSH_TABLE_1 = {"aes": 0.0089, "twofish": 0.0031, "blowfish": 0.0042}
MIB = 1 << 20


class Searcher(Attacker):
    def __init__(self, twofish):
        self.rates = {"aes": 1e6, "twofish": twofish}

    def shared_rate(self):
        return Rate(1e6, Basis.TYPED, "")

    def own_rate(self, cipher, bits):
        return Rate(self.rates[cipher.name], Basis.TYPED, "")


@pytest.fixture(autouse=True)
def ram(monkeypatch):
    taken = {"aes": MIB, "twofish": MIB}
    monkeypatch.setattr(fresh_process, "added_ram", lambda candidate, *_: [(taken[candidate.cipher],) * 3] * 2)
    return taken


def run(study, seconds=usual_seconds, twofish_rate=5e5, quick=True, progress=None):
    study = find_study(study) if isinstance(study, str) else study
    return run_study(
        study, quick, progress or Progress(), injected(seconds), lambda _: Searcher(twofish_rate), injected_labs()
    )


def about(outcome, words):
    return [finding for finding in outcome.findings if words in finding.claim]


def verdicts(outcome, words):
    return {finding.verdict for finding in about(outcome, words)}


def test_the_papers_own_times_reproduce_its_ranking():
    outcome = run("ghosh-2020", lambda candidate, _: GHOSH_TABLE_1[candidate.cipher])
    assert verdicts(outcome, "crypts faster") == verdicts(outcome, "HMAC") == {"holds"}
    assert "It is reproduced on “Fastest”, “Usual Python” and" in outcome.summary


def test_the_summary_says_when_no_engines_reproduce_the_ranking():
    outcome = run("ghosh-2020")
    assert verdicts(outcome, "crypts faster") == {"does not hold"}
    assert "No set of engines reproduces it" in outcome.summary


def test_the_summary_names_the_only_engines_that_reproduce_the_ranking():
    def seconds(candidate, _):
        return (
            0.001 if candidate.cipher == "aes" and "soft" not in candidate.engine else GHOSH_TABLE_1[candidate.cipher]
        )

    summary = run("ghosh-2020", seconds).summary
    assert "It is reproduced on “Usual Python, no AES instructions”." in summary
    assert "It is contradicted on “Fastest” and “Usual Python”." in summary


def test_equal_times_are_no_measurable_difference():
    outcome = run("kumar-2013", lambda *_: 0.01)
    assert verdicts(outcome, "fastest") == {"no measurable difference"}
    assert verdicts(outcome, "key size") == {"does not hold"}
    assert verdicts(outcome, "Base64") == {"holds"}
    assert verdicts(outcome, "power") == {"cannot be tested here"}


def test_the_encoding_and_the_key_size_are_told_apart():
    outcome = run("kumar-2013", lambda candidate, _: candidate.bits * (2e-4 if candidate.encoding == "hex" else 1e-4))
    assert verdicts(outcome, "Base64") == {"does not hold"}
    assert verdicts(outcome, "key size") == {"holds"}


def test_a_missing_engine_leaves_only_its_own_findings_untested():
    study = find_study("ghosh-2020")
    absent = Engines("Absent", study.engines[0].by_cipher | {"twofish": "absent"})
    outcome = run(dataclasses.replace(study, engines=(study.engines[0], absent)))
    assert [each.verdict for each in about(outcome, "encrypts")] == ["does not hold", "cannot be tested here"]
    assert "It cannot be tested on “Absent”." in outcome.summary


def test_ghoshs_throughputs_are_ten_times_too_high():
    (finding,) = about(run("ghosh-2020"), "throughputs")
    assert finding.verdict == "does not hold"
    assert "AES 124 MB/s" in finding.measured
    assert "10 times" in finding.measured


def test_hashing_adds_no_strength_and_the_sizes_are_equal():
    outcome = run("praptodiyono-2021")
    assert verdicts(outcome, "Hashing") == verdicts(outcome, "smaller files") == {"does not hold"}
    assert "2¹²⁸ candidates, 1.1 × 10²⁵ years" in about(outcome, "Hashing")[0].measured


@pytest.mark.parametrize(("rate", "verdict", "worth"), [(5e5, "holds", "+1.0"), (1.25e5, "does not hold", "+3.0")])
def test_twice_as_long_is_one_bit(rate, verdict, worth):
    (finding,) = about(run("praptodiyono-2021", twofish_rate=rate), "twice")
    assert finding.verdict == verdict
    assert f"worth {worth} bits" in finding.measured
    assert finding.measured.startswith("Extrapolated")


@pytest.mark.parametrize(
    ("twofish", "verdict"), [(3 * MIB, "holds"), (MIB + 200_000, "no measurable difference"), (0, "does not hold")]
)
def test_ram_differs_only_by_more_than_the_system_resolves(ram, twofish, verdict):
    ram["twofish"] = twofish
    assert verdicts(run("praptodiyono-2021"), "RAM") == {verdict}


@pytest.mark.parametrize("study", studies(), ids=lambda study: study.name)
def test_a_full_study_judges_every_claim_and_fills_the_bar_once(study, monkeypatch):
    monkeypatch.setattr("ciphergauge.progress.REPORT_EVERY", 0)
    steps = []
    outcome = run(study, quick=False, progress=Progress(steps.append))
    assert {finding.claim for finding in outcome.findings} == {claim.text for claim in study.claims}
    assert [step.done for step in steps] == list(range(steps[0].total + 1))
    assert outcome.command == f"ciphergauge study run {study.name}"


def test_a_study_can_be_cancelled():
    progress = Progress()
    with pytest.raises(Cancelled):
        run("kumar-2013", lambda *_: progress.cancel() or 0.01, progress=progress)

"""What version 2 of the format adds, through katas of a teacher's own."""

import re
import shutil

import pytest

from judge.catalog import load_problem, problem_names, statement
from judge.checks.suite import Suite
from judge.studies.statement_examples import contradiction, examples_in
from tests.driving import command, command_json, edited
from tests.languages.test_compiled import each

KATA = """
from judge import Problem, Shape, Signature
PROBLEM = Problem(version=2, title="", size=lambda **given: len(given["a"]), largest=64, {})
"""
ECHO = """signature=Signature("echo", {"e": "list[int]", "c": "char", "a": "list[list[char]]", "s": "str",
        "w": "list[str]", "n": "list[list[int]]"}, "list[str]"),
    oracle=lambda e, c, a, s, w, n: [c + "".join("".join(row) + "/" for row in a) + s + str(sum(map(sum, n))), *w],
    cases=lambda random: [("", {"e": [], "c": "7", "a": a, "s": s, "w": w, "n": n})
        for a in ([], [["1", " "], [], ["2"]])
        for s in ("", ' 3 "x" ') for w in ([], ["", "a b"]) for n in ([], [[], [-4, 5], []])],
    shapes=(Shape("", lambda k: {"e": [], "c": "c", "a": [[]] * k, "s": "", "w": [], "n": []}, (4, 16, 64)),)"""
JAVA = """class Solution {
    String[] echo(int[] e, char c, List<List<Character>> a, String s, String[] w, List<List<Integer>> n) {
        String[] out = new String[w.length + 1];
        StringBuilder first = new StringBuilder().append(c);
        for (var row : a) { for (char letter : row) first.append(letter); first.append('/'); }
        out[0] = first + s + n.stream().flatMap(List::stream).mapToInt(x -> x).sum();
        System.arraycopy(w, 0, out, 1, w.length);
        return out;
    }
}"""
CPP = """vector<string> echo(vector<int>& e, char c, vector<vector<char>>& a, string s,
        vector<string>& w, vector<vector<int>>& n) {
    string first(1, c);
    int sum = 0;
    for (auto& row : a) { first.append(row.begin(), row.end()); first += '/'; }
    for (auto& row : n) for (int x : row) sum += x;
    w.insert(w.begin(), first + s + to_string(sum));
    return w;
}"""
C = """char** echo(int* e, int eSize, char c, char** a, int aSize, int* aColSize, char* s, char** w, int wSize,
            int** n, int nSize, int* nColSize, int* returnSize) {
    char **out = malloc((*returnSize = wSize + 1) * sizeof *out), *end = out[0] = malloc(999);
    int sum = 0;
    *end++ = c;
    for (int r = 0; r < aSize; r++) { for (int i = 0; i < aColSize[r]; i++) *end++ = a[r][i]; *end++ = '/'; }
    for (int r = 0; r < nSize; r++) for (int i = 0; i < nColSize[r]; i++) sum += n[r][i];
    sprintf(end, "%s%d", s, sum);
    for (int i = 0; i < wSize; i++) out[i + 1] = w[i];
    return out;
}"""


def run(folder, fields, name, text):
    (folder / "problem.py").write_text(KATA.format(fields))
    (folder / name).write_text(text)
    return command_json("run", folder / name, "--problem", folder, env={"PYTHONDONTWRITEBYTECODE": "1"})[1]


@pytest.mark.parametrize(("language", "text"), each(("echo", "java", JAVA), ("echo", "cpp", CPP), ("echo", "c", C)))
@pytest.mark.slow
def test_texts_and_lists_of_lists_reach_compiled_code_and_come_back(language, text, tmp_path):
    report = run(tmp_path, ECHO, f"mine.{language}", text)
    assert (report["verdict"], report["correctness"]["total"]) == ("accepted", 16), report["message"]


MEANS = """signature=Signature("means", {"a": "list[long]", "part": "float"}, "list[float]"),
    oracle=lambda a, part: [sum(a) / 3, part * 2], shapes=(),
    cases=lambda random: [("", {"a": [10**15, 1], "part": -0.25}), ("", {"a": [1], "part": 1e-07})],"""
SUMS = """signature=Signature("total", {"a": "list[int]"}, "int"), oracle=lambda a: sum(a), shapes=(),
    cases=lambda random: [("", {"a": [2**31 - 1, 2**31 - 1]})],"""
WIDE = {
    "py": "def means(a, part): return [round(sum(a) / 3, 6), part * 2]\ndef total(a): return sum(a)",
    "java": """class Solution {
        double[] means(long[] a, double part) { return new double[] {Arrays.stream(a).sum() / 3.0, part * 2}; }
        long total(int[] a) { return (long) a[0] + a[1]; } }""",
    "cpp": """vector<double> means(vector<long long>& a, double part) {
        return {accumulate(a.begin(), a.end(), 0LL) / 3.0, part * 2}; }
        long long total(vector<int>& a) { return 0LL + a[0] + a[1]; }""",
    "c": """double* means(long long* a, int aSize, double part, int* returnSize) {
        double* out = calloc(*returnSize = 2, sizeof *out);
        for (int i = 0; i < aSize; i++) out[0] += a[i] / 3.0;
        out[1] = part * 2;
        return out; }
        long long total(int* a, int aSize) { return 0LL + a[0] + a[1]; }""",
}


def test_a_fraction_is_right_if_it_is_close(tmp_path):
    assert run(tmp_path, MEANS, "mine.py", WIDE["py"])["verdict"] == "accepted"
    rough = run(tmp_path, MEANS, "mine.py", edited(WIDE["py"], "3, 6)", "3, 4)"))
    assert "item 0 is 0.3333 but should be 0.33333" in rough["message"]


@pytest.mark.parametrize(("language", "text"), each(*(("wide", name, WIDE[name]) for name in ("java", "cpp", "c"))))
@pytest.mark.slow
def test_wide_numbers_and_fractions_reach_compiled_code_and_come_back(language, text, tmp_path):
    for kata in MEANS, SUMS:
        report = run(tmp_path, kata, f"mine.{language}", text)
        assert report.get("verdict") == "accepted", report


@pytest.mark.parametrize(
    ("language", "text"),
    each(
        ("in place", "java", "class Solution { void zero(int[] a) { a[0] = 0; } }"),
        ("in place", "cpp", "class Solution { public: void zero(vector<int>& a) { a[0] = 0; } };"),
        ("in place", "c", "void zero(int* a, int aSize) { a[0] = 0; }"),
    ),
)
@pytest.mark.slow
def test_an_answer_in_place(language, text, tmp_path):
    fields = """signature=Signature("zero", {"a": "list[int]"}, in_place="a"), oracle=lambda a: [0, *a[1:]],
        cases=lambda random: [("", {"a": [5, 6]})], shapes=(Shape("", lambda k: {"a": [1] * k}, (4, 16, 64)),)"""
    assert run(tmp_path, fields, f"mine.{language}", text)["verdict"] == "accepted"
    command("new", tmp_path, "-o", starter := tmp_path / f"new.{language}")
    assert "void zero(" in starter.read_text()


@pytest.mark.parametrize(
    ("loops", "growth"), [("for x in a for y in a", "within"), ("for x in a for y in a for z in a", "exceeds")]
)
def test_a_quadratic_bound(loops, growth, tmp_path):
    fields = """signature=Signature("top", {"a": "list[int]"}, "int"), oracle=lambda a: max(a), bound="O(N^2)", power=2,
        cases=lambda random: [("", {"a": [5, 6]})], shapes=(Shape("", lambda k: {"a": [1] * k}, (4, 16, 64)),)"""
    report = run(tmp_path, fields, "mine.py", f"def top(a): return max(x {loops})")
    assert (report["verdict"], report["growth"]["verdict"]) == ("accepted", growth)


def test_a_grid_kata_in_a_few_lines(tmp_path):
    (tmp_path / "problem.py").write_text(
        "from judge import Signature\nfrom judge.kit import OneGrid\n"
        "PROBLEM = OneGrid('grid', 0, 1, 20).problem({'a ring': '111 101 111'}, title='Invert',\n"
        "    signature=Signature('invert', {'grid': 'grid[int]'}, in_place='grid'),\n"
        "    oracle=lambda grid: [[1 - cell for cell in row] for row in grid])"
    )
    right = "def invert(grid):\n for row in grid:\n  for c in range(len(row)): row[c] = 1 - row[c]"
    (tmp_path / "mine.py").write_text(right)
    words = [tmp_path / "mine.py", "--problem", tmp_path]
    assert command("run", *words, "--strict").returncode == 0
    assert len(command_json("trace", *words)[1]["traces"][0]["steps"]) == 9
    (tmp_path / "mine.py").write_text(edited(right, "in grid:", "in grid[:11]:"))
    assert command_json("run", *words)[1]["correctness"]["failure"]["input"] == {"grid": [[0]] * 12}


@pytest.mark.parametrize("name", sorted(set(problem_names()) - {"place-mines"}))
def test_each_statement_has_examples_that_are_checked(name):
    problem = load_problem(name)
    examples = examples_in(statement(problem), problem)
    assert (bool(examples), [contradiction(each, Suite(problem, 0)) for each in examples]) == (
        True,
        [None] * len(examples),
    )


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("max-area", "statement.md", "the answer is 3", "the answer is 2"),
        ("max-area", "statement.md", "1 1 0 1", "1 1 1 1"),
        ("max-area", "problem.py", "max(areas(grid).values(), default=0)", "len(grid) + 1"),
        ("count-mines", "statement.md", "0 1 1", "0 1 2"),
        ("flood-fill", "statement.md", "0 0 1        0 0 1", "0 0 1        0 0 7"),
        ("two-oceans", "statement.md", "[1, 1], ", ""),
        ("word-search", "statement.md", "Output: false", "Output: true"),
    ],
)
@pytest.mark.slow
def test_verify_holds_the_statements_examples_against_the_oracle(name, file, old, new, tmp_path):
    kata = tmp_path / "own"
    command("new", name, "--kata", kata)
    shutil.rmtree(kata / "solutions")  # so that it stops there
    (kata / file).write_text(edited((kata / file).read_text(), old, new))
    assert re.search(
        r"FAILED  examples \(\d\): line \d+ of the statement gives", command("verify", kata, "--quick").stdout
    )

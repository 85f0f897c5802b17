"""Prints results as Markdown tables, and keeps count of missed targets."""


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def table(self, heading: str, *titles: str) -> None:
        print(f"\n{heading}\n")
        self.row(*titles)
        print("|---" * len(titles) + "|")

    def row(self, *cells: object) -> None:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)

    def verdict(self, target: str, met: bool) -> str:
        self.missed += not met
        return f"{target}: {'met' if met else 'MISSED'}"

    def at_least(self, value: float, target: float | None) -> str:
        return "" if target is None else self.verdict(f"≥ {target:g}×", value >= target)

    def at_most(self, value: float, target: float) -> str:
        return self.verdict(f"≤ {target:g}×", value <= target)

"""What paired rounds say of a ratio: its geometric mean, and Student's interval on the logs."""
import math
import statistics
from dataclasses import dataclass
from functools import cache

CONFIDENCE = 0.99
# Stopping whenever an interval looks good would make it lie. Five looks at 99% leave 95%.
LOOKS = (6, 12, 24, 48, 96)
TIGHT = 1.02  # the interval's top over its middle
ENOUGH_IF_DECIDED = 1.08
MET, MISSED, UNDECIDED = "met", "missed", "undecided"


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def is_within(self, factor: float) -> bool:
        return self.high <= self.value * factor

    def verdict(self, relation: str, bound: float) -> str:
        if relation == "at least":
            return MET if self.low >= bound else MISSED if self.high < bound else UNDECIDED
        return MET if self.high <= bound else MISSED if self.low > bound else UNDECIDED


def student_mass(angle: float, freedom: int) -> float:
    """The chance that |T| < sqrt(freedom) tan(angle): the integral of cos^(freedom - 1)."""
    sine, cosine = math.sin(angle), math.cos(angle)
    mass, term = (2 * angle / math.pi, 2 * sine * cosine / math.pi) if freedom % 2 else (0, sine)
    for n in range(2 + freedom % 2, freedom + 1, 2):
        mass += term
        term *= cosine**2 * (n - 1) / n
    return mass


@cache
def student_limit(freedom: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if student_mass(middle, freedom) < CONFIDENCE else (low, middle)
    return math.sqrt(freedom) * math.tan(high)


def from_rounds(ratios: list[float]) -> Estimate:
    if len(ratios) == 1:
        return Estimate(ratios[0], 0, math.inf)
    logs = [math.log(ratio) for ratio in ratios]
    mean = statistics.fmean(logs)
    margin = student_limit(len(logs) - 1) * statistics.stdev(logs) / math.sqrt(len(logs))
    return Estimate(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))


def is_settled(ratios: list[float], bounds: list[tuple[str, float]]) -> bool:
    """Whether to stop, given each target's relation and bound."""
    if len(ratios) not in LOOKS:
        return len(ratios) > LOOKS[-1]
    found = from_rounds(ratios)
    decided = all(found.verdict(*bound) != UNDECIDED for bound in bounds)
    return len(ratios) == LOOKS[-1] or found.is_within(ENOUGH_IF_DECIDED if decided else TIGHT)

"""The limits that the perceptron's simulations share, and the set-up of one trial."""

from app import limits
from app.model.lab import Lab
from app.model.refusal import Refusal
from app.model.settings import Setting
from app.topics.perceptron.settings import Simulation
from app.topics.perceptron.wrong_noise import WITH_TRUE_NOISE, assumed_noise
from numerics.perceptron.task import Setup


def check_dimension(lab: Lab, setting: Setting[int]) -> None:
    dimension = lab[setting]
    largest = limits.MAX_DIMENSION[lab.weights]
    if dimension > largest:
        raise Refusal(
            f"Cube weights are enumerated, which works up to N = {largest}, not N = {dimension}.",
            "Use N = 20",
            setting.to(20),
            automatic="which suits cube weights",
        )


def check_examples(
    lab: Lab,
    alpha: float,
    blamed: Setting[tuple[float, ...]],
    dimension: Setting[int] = Simulation.dimension,
    most: int = limits.MAX_SIMULATED_EXAMPLES,
    who_takes: str = "a simulation takes",
) -> None:
    """Refuse an α that needs more than `most` examples, and offer a smaller N."""
    if (examples := round(alpha * lab[dimension])) > most:
        message = (
            f"α = {alpha:g} at N = {lab[dimension]} needs m = {examples:,} examples, "
            f"and {who_takes} at most {most:,}. Lower α or N."
        )
        largest = int(most / alpha)
        offer = f"Use N = {largest}" if largest else ""
        raise Refusal(message, offer, dimension.to(largest), also_to_blame=(blamed,))


def check_simulation(lab: Lab, alpha: float) -> None:
    """For runs that use the Lab's `simulation` section, up to this α."""
    check_dimension(lab, Simulation.dimension)
    check_examples(lab, alpha, Simulation.alpha)
    if lab.noise > 0 and assumed_noise(lab) == 0:
        raise Refusal(
            "There is no posterior: the labels are noisy, but the learner assumes no noise, so "
            "every student may be ruled out. The assumed noise must be above 0.",
            "Assume the true noise",
            WITH_TRUE_NOISE,
        )


def setup_of(lab: Lab, examples: int) -> Setup:
    dimension = lab[Simulation.dimension]
    inputs = lab[Simulation.inputs]
    return Setup(dimension, examples, lab.noise, assumed_noise(lab), lab.weights, inputs)

"""The domain of a model's data."""

from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Tensor, Value, tensors
from kerasfuzz.fuzz.declaration import Context, Domain
from kerasfuzz.fuzz.declaration.context import UNKNOWN, VALID


class Samples(Domain):
    """Tensors, alone or nested, with `B` samples each. What they hold is up to the model."""

    def draw(self, c: Context) -> Value:
        return Tensor((c.sizes.setdefault("B", 4), 2))

    def judge(self, value: Value, c: Context) -> Label:
        counts = {x.shape[0] if x.rank else 0 for x in tensors(value).values()}
        is_even = len(counts) == 1 and c.sizes.setdefault("B", min(counts)) == min(counts)
        return VALID if is_even and 0 not in counts else UNKNOWN

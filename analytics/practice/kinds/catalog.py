from analytics.practice.kinds.codes import CODES
from analytics.practice.kinds.sums import SUMS
from analytics.practice.kinds.tiles import TILES
from analytics.practice.kinds.typed import TYPED

KINDS = {kind.key: kind for kind in (SUMS, TYPED, CODES, TILES)}
# The first kind that has it.
KIND_FOR_SKILL = {skill.key: kind for kind in reversed(KINDS.values()) for skill in kind.skills}

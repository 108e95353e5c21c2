"""The topic of a lesson, as any game's options hold it."""

from dataclasses import dataclass

from games.engine.api import JsonObject, Refusal
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.topic import Topic
from games.engine.arithmetic.topics.whole_numbers import TABLES
from games.engine.checks import a_list, whole_number


@dataclass(frozen=True)
class TopicChoice:
    topic: Topic
    # The class's. A student may have another.
    level: int = 1
    # Empty for each level's own times tables.
    tables: tuple[int, ...] = ()

    @classmethod
    def in_options(cls, options: JsonObject) -> "TopicChoice | None":
        key = options.get("topic")
        if key is None:
            return None
        if not isinstance(key, str) or key not in TOPICS:
            raise Refusal("bad_option", f'Option "topic" must be one of: {", ".join(TOPICS)}.')
        topic = TOPICS[key]
        level = whole_number(options.get("level", 1), 1, len(topic.levels), 'Option "level"')
        tables = {
            whole_number(each, TABLES[0], TABLES[-1], "A times table")
            for each in a_list(options.get("tables", []), 'Option "tables"')
        }
        return cls(topic, level, tuple(sorted(tables)))

    def as_options(self) -> JsonObject:
        tables = {"tables": list(self.tables)} if self.tables and self.topic.with_tables else {}
        return {"topic": self.topic.key, "level": self.level, **tables}

    def shifted(self, levels: int) -> int:
        """The number of the level so many above the class's, as far as the topic goes."""
        return min(max(self.level + levels, 1), len(self.topic.levels))

    def at(self, level: int | None = None) -> Level:
        return self.topic.level(level or self.level, self.tables)

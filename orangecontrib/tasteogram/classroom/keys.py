"""A survey's key: two words that a child can type, such as sunny-otter."""

import re
import secrets

from orangecontrib.tasteogram.classroom.pupil_names import letters_key

_ADJECTIVES = """
amber autumn blue bold bouncy brave breezy bright busy calm candy cheery clever cloudy cocoa comfy
cool copper coral cosmic cosy crisp curly dancing daring dreamy early easy fair fancy fast fluffy
flying fresh friendly frosty funny fuzzy gentle giant glad golden good grand green happy hardy
helpful hidden honest honey humble icy jazzy jolly jumping keen kind lemon light lively loyal lucky
magic mango maple mellow merry mighty minty misty modern neat nimble noble ocean olive orange paper
peppy plum polar polite proud purple quick quiet rainy rapid ready red rocky rosy round royal ruby
sandy shiny silent silky silver singing sleepy smart smiling snowy soft solar speedy spotty spring
starry steady stormy summer sunny super sweet swift tidy tiny velvet violet warm wavy windy winter
wise
"""
_NOUNS = """
acorn anchor apple arrow badger bagel balloon bamboo basket beach bear bell berry bike boat book
bridge brook bubble button cabin cactus camel candle canoe carrot castle cave cloud clover comet
cookie crayon crown daisy deer desert dolphin dove dragon drum eagle falcon feather fern finch flute
forest fox galaxy garden gecko giraffe grape guitar harp hawk heron hill horse igloo island jungle
kayak kite kitten koala ladder lake lamp lantern leaf lemur lily lion llama marble meadow mitten
moon moose muffin noodle oak orbit otter owl panda parrot pear pebble pencil penguin piano picnic
pine pizza planet pony puffin puppy puzzle rabbit raft raven river robin robot rocket sail seal
shell sled sparrow star stork swan tent tiger tower train tulip turtle valley violin wagon willow
wolf zebra
"""


def new_key() -> str:
    return f"{secrets.choice(_ADJECTIVES.split())}-{secrets.choice(_NOUNS.split())}"


def matches_key(typed: str, key: str) -> bool:
    """Whether this is the key, whatever became of its capitals, spaces and hyphen."""
    return letters_key(typed) == letters_key(key)


def is_key(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{1,20}-[a-z]{1,20}", text))

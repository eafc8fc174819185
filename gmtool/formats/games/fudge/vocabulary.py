"""The labels of a standard Fudge sheet."""

from gmtool.formats.games.vocabulary import Vocabulary

GAME = Vocabulary({}, {}, {})

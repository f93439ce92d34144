"""The mathematics: numpy and scipy, with no files, Qt or Orange."""

"""Both sides must come up."""


# verdict: wrong_answer
class Solution:
    def toss(self, rows):
        return ["H"] * len(rows[0])

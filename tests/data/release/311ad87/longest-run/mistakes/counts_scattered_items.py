"""Equal items count only while they stand side by side. Look at what should end a run."""


# verdict: wrong_answer
class Solution:
    def longestRun(self, items):
        return max(Counter(items).values(), default=0)

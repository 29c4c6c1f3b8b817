class Solution:
    def longestRun(self, items):
        best = run = 0
        for i, item in enumerate(items):
            run = run + 1 if i and item == items[i - 1] else 1
            best = max(best, run)
        return best

class Solution:
    def toss(self, rows):
        return [random.choice("HT") for _ in rows[0]]

/* What the driver offers to the few lines that are generated from a problem's signature. */
#ifdef __cplusplus
extern "C" {
#endif

/* Generated: reads one input, calls the solution and writes its answer. */
void judge_case(void);

int judge_int(void);
char judge_char(void);
void judge_begin(void);
/* Returns whether the answer is wanted. */
int judge_end(void);
void judge_put(const char *text);
void judge_put_int(long long number);
void judge_put_char(char letter);
/* These end the case. */
void judge_odd(const char *description);
void judge_raise(const char *kind, const char *message);

/* Where *returnColumnSizes points until the solution sets it. No memory is ever there. */
#define JUDGE_UNSET ((int *)0x2000)

#ifdef __cplusplus
}
#endif

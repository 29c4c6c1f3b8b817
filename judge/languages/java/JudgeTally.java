import java.lang.reflect.Array;
import java.util.*;

/** Counts the work of a solution that JudgeBuilder has rewritten. Each method hands back what it is given. */
public final class JudgeTally {
    /** An Error, so that a solution's own catch of Exception lets it pass. */
    static final class OutOfWork extends Error {}

    static long[] work = new long[0], shifted = new long[0];
    static long left;
    static int depth, deepest;

    static void start(int lines, long cap) {
        work = new long[lines + 2];
        shifted = new long[lines + 2];
        left = cap > 0 ? cap : Long.MAX_VALUE;
        depth = deepest = 0;
    }

    public static int tick(int line, int amount) {
        work[line] += amount;
        if ((left -= amount) < 0) throw new OutOfWork();
        return amount;
    }

    public static void enter(int line) {
        deepest = Math.max(deepest, ++depth);
        tick(line, 1);
    }

    public static void leave() { depth--; }

    /** For something that is read or copied whole. */
    public static <T> T all(int line, T items) {
        tick(line, size(items));
        return items;
    }

    /** For a search, which scans anything but a set or a map. */
    public static <T> T searched(int line, T items) {
        return items instanceof Set || items instanceof Map ? items : all(line, items);
    }

    /** For access by index, which walks a linked list. */
    public static <T> T indexed(int line, T items) {
        if (items instanceof LinkedList) tick(line, size(items) / 4);
        return items;
    }

    public static <T> T front(int line, T items) {
        if (items instanceof ArrayList) shifted[line] += size(items);
        return items;
    }

    private static int size(Object items) {
        if (items instanceof Collection) return ((Collection<?>) items).size();
        if (items instanceof CharSequence) return ((CharSequence) items).length();
        if (items instanceof Map) return ((Map<?, ?>) items).size();
        return items != null && items.getClass().isArray() ? Array.getLength(items) : 0;
    }
}

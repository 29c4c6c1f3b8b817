import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/**
 * Compiles solution.java into plain/, and a copy that counts its work into counted/, in one process.
 * On an error, it prints "error LINE MESSAGE".
 */
public final class JudgeBuilder {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    public static void main(String[] arguments) throws Exception {
        String text = new String(Files.readAllBytes(Paths.get("solution.java")), StandardCharsets.UTF_8);
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JavacTask task = task(text, "plain", arguments[0], found);
        CompilationUnitTree unit = task.parse().iterator().next();
        stopAtFirstError(found);
        task.analyze();
        stopAtFirstError(found);
        String counted = new Counter(Trees.instance(task), unit).rewrite(text);
        task.generate();
        stopAtFirstError(found);
        task(counted, "counted", arguments[0], new DiagnosticCollector<>()).call();
    }

    private static JavacTask task(String text, String out, String kit, DiagnosticCollector<JavaFileObject> found) {
        JavaFileObject file = new SimpleJavaFileObject(URI.create("string:///solution.java"), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean lenient) { return text; }
            // So a public class may have any name.
            @Override public boolean isNameCompatible(String name, Kind kind) { return !name.endsWith("-info"); }
        };
        List<String> options = Arrays.asList("-d", out, "-cp", kit, "-proc:none", "-nowarn", "-implicit:none");
        return (JavacTask) COMPILER.getTask(null, FILES, found, options, null, Collections.singleton(file));
    }

    private static void stopAtFirstError(DiagnosticCollector<JavaFileObject> found) {
        for (Diagnostic<?> each : found.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR) {
                System.out.println("error " + each.getLineNumber() + " " + each.getMessage(Locale.ROOT));
                System.exit(1);
            }
        }
    }

    /** Puts calls of JudgeTally into the text, without adding a line. */
    private static final class Counter extends TreePathScanner<Void, Void> {
        private static final List<String> SEARCHES = words("contains indexOf lastIndexOf remove");
        private static final List<String> READS_ITSELF = words("clone toArray stream forEach sort removeIf containsValue");
        private static final List<String> READS_ARGUMENT = words(
            "addAll putAll removeAll containsAll copyOf fill sort stream min max frequency shuffle reverse deepToString");

        private final Trees trees;
        private final CompilationUnitTree unit;
        private final TreeMap<Long, String> insertions = new TreeMap<>();

        Counter(Trees trees, CompilationUnitTree unit) {
            this.trees = trees;
            this.unit = unit;
        }

        String rewrite(String text) {
            scan(unit, null);
            StringBuilder result = new StringBuilder(text);
            insertions.descendingMap().forEach((at, piece) -> result.insert(at.intValue(), piece));
            return result.toString();
        }

        @Override public Void scan(Tree tree, Void nothing) {
            StatementTree body = tree instanceof ForLoopTree ? ((ForLoopTree) tree).getStatement()
                : tree instanceof EnhancedForLoopTree ? ((EnhancedForLoopTree) tree).getStatement()
                : tree instanceof WhileLoopTree ? ((WhileLoopTree) tree).getStatement()
                : tree instanceof DoWhileLoopTree ? ((DoWhileLoopTree) tree).getStatement() : null;
            if (body != null) surround(body, 0, "{JudgeTally.tick(" + line(tree) + ",1);", "}");
            return super.scan(tree, nothing);
        }

        @Override public Void visitMethod(MethodTree method, Void nothing) {
            if (method.getBody() != null && method.getReturnType() != null) {
                surround(method.getBody(), 1, "JudgeTally.enter(" + line(method.getBody()) + ");try{", "}finally{JudgeTally.leave();}");
            }
            return super.visitMethod(method, nothing);
        }

        @Override public Void visitNewClass(NewClassTree creation, Void nothing) {
            if (isLibrary(creation) && creation.getArguments().size() == 1) charge("all", creation.getArguments().get(0));
            return super.visitNewClass(creation, nothing);
        }

        @Override public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
            if (call.getMethodSelect() instanceof MemberSelectTree && isLibrary(call)) {
                ExecutableElement method = (ExecutableElement) trees.getElement(getCurrentPath());
                ExpressionTree owner = ((MemberSelectTree) call.getMethodSelect()).getExpression();
                List<? extends ExpressionTree> given = call.getArguments();
                String name = method.getSimpleName().toString();
                boolean onObject = !method.getModifiers().contains(Modifier.STATIC);
                boolean byIndex = !given.isEmpty() && method.getParameters().get(0).asType().getKind() == TypeKind.INT;
                if (name.equals("arraycopy")) {
                    surround(given.get(4), 0, "JudgeTally.tick(" + line(call) + ",", ")");
                } else if (onObject && byIndex) {
                    boolean atFront = given.get(0).toString().equals("0");
                    if (!atFront || name.equals("remove") || name.equals("add")) charge(atFront ? "front" : "indexed", owner);
                } else if (onObject && SEARCHES.contains(name) && !given.isEmpty()) {
                    charge("searched", owner);
                } else if (onObject && READS_ITSELF.contains(name)) {
                    charge("all", owner);
                } else if (READS_ARGUMENT.contains(name) && !given.isEmpty()) {
                    charge("all", given.get(0));
                }
            }
            return super.visitMethodInvocation(call, nothing);
        }

        @Override public Void visitNewArray(NewArrayTree creation, Void nothing) {
            if (!creation.getDimensions().isEmpty()) {
                surround(creation.getDimensions().get(0), 0, "JudgeTally.tick(" + line(creation) + ",", ")");
            }
            return super.visitNewArray(creation, nothing);
        }

        private boolean isLibrary(Tree call) {
            Element called = trees.getElement(getCurrentPath());
            return called instanceof ExecutableElement && end(call) > 0 && trees.getTree(called) == null;
        }

        private void charge(String how, ExpressionTree items) {
            TypeKind kind = trees.getTypeMirror(new TreePath(getCurrentPath(), items)).getKind();
            boolean named = items instanceof IdentifierTree || items instanceof MemberSelectTree || items instanceof ArrayAccessTree;
            if (named && (kind == TypeKind.DECLARED || kind == TypeKind.ARRAY) && !items.toString().equals("super")) {
                surround(items, 0, "JudgeTally." + how + "(" + line(items) + ",", ")");
            }
        }

        /** Outer trees come first, so at one place openings are added at the end, and closings at the start. */
        private void surround(Tree tree, int inset, String opening, String closing) {
            if (end(tree) < 0) return;  // made by the compiler, and not in the text
            insertions.merge(trees.getSourcePositions().getStartPosition(unit, tree) + inset, opening, (old, add) -> old + add);
            insertions.merge(end(tree) - inset, closing, (old, add) -> old.startsWith("JudgeTally.enter") ? old + add : add + old);
        }

        private long end(Tree tree) { return trees.getSourcePositions().getEndPosition(unit, tree); }
        private long line(Tree tree) { return unit.getLineMap().getLineNumber(Math.max(0, trees.getSourcePositions().getStartPosition(unit, tree))); }
        private static List<String> words(String text) { return Arrays.asList(text.split(" ")); }
    }
}

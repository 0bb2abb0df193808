import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

/** Prints "file TAB file" for whatever javac resolves a name to, and "file TAB test" for a file with a test's annotation. */
class Oracle {
    public static void main(String[] args) throws Exception {
        Path root = Path.of(args[0]).toRealPath();
        List<Path> sources = Files.walk(root).filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java")).toList();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavacTask task = (JavacTask) compiler.getTask(null, null, problem -> {}, List.of("-proc:none", "-XDshould-stop.ifError=FLOW"), null,
            compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        Trees trees = Trees.instance(task);
        Map<Element, String> homes = new HashMap<>();
        for (CompilationUnitTree unit : units) {
            for (Tree type : unit.getTypeDecls()) {
                homes.put(trees.getElement(new TreePath(new TreePath(unit), type)), nameOf(root, unit));
            }
        }
        Set<String> lines = new TreeSet<>();
        for (CompilationUnitTree unit : units) {
            String file = nameOf(root, unit);
            lines.add(file + "\t" + file);
            new TreePathScanner<Void, Void>() {
                @Override public Void scan(Tree tree, Void unused) {
                    if (tree instanceof AnnotationTree mark && mark.getAnnotationType().toString().endsWith("Test")) {
                        lines.add(file + "\ttest");
                    }
                    if (tree instanceof ExpressionTree) {
                        Element named = trees.getElement(new TreePath(getCurrentPath(), tree));
                        for (; named != null; named = named.getEnclosingElement()) {
                            if (homes.containsKey(named)) lines.add(file + "\t" + homes.get(named));
                        }
                    }
                    return super.scan(tree, unused);
                }
            }.scan(new TreePath(unit), null);
        }
        lines.forEach(System.out::println);
    }

    static String nameOf(Path root, CompilationUnitTree unit) {
        return root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
    }
}

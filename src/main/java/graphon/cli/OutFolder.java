package graphon.cli;

import graphon.numerics.InputException;
import graphon.protocol.output.Answer;
import graphon.protocol.output.EstimateJson;
import graphon.protocol.output.TidyTables;
import graphon.report.Figures;
import graphon.report.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that {@code --out} fills: the JSON, the tables, the figures and the report. */
record OutFolder(Path folder) {
    private static final Pattern OURS =
            Pattern.compile("estimate\\.json|report\\.html|(" + String.join("|", Figures.NAMES) + ")\\.(csv|svg)");

    /** Checked before a long run, and not after it. */
    static OutFolder prepare(Path folder, List<Path> inputs) throws IOException {
        try {
            Files.createDirectories(folder);
        } catch (java.nio.file.FileSystemException e) {
            throw new InputException(
                    "Cannot make the folder " + folder + (Files.exists(folder) ? ": it is a file." : "."), e);
        }
        if (!Files.isWritable(folder)) {
            throw new InputException("There is no permission to write in " + folder + ".");
        }
        for (Path input : inputs) {
            Path real = Files.isRegularFile(input) ? input.toRealPath() : input;
            if (OURS.matcher(String.valueOf(real.getFileName())).matches()
                    && folder.toRealPath().equals(real.getParent())) {
                throw new InputException("--out would overwrite the input " + input + ". Choose another folder.");
            }
        }
        return new OutFolder(folder);
    }

    /** Returns the report's path. An earlier estimate's figure must not pass for this one's, so it goes. */
    Path write(Answer answer) throws IOException {
        Map<String, String> files = new LinkedHashMap<>(TidyTables.of(answer));
        Figures figures = new Figures(answer);
        Stream.concat(figures.coupling().stream(), figures.fields().stream())
                .forEach(figure -> files.put(figure.name() + ".svg", figure.file()));
        files.put("estimate.json", EstimateJson.of(answer).pretty());
        files.put("report.html", Pages.report(answer));
        if (Files.exists(folder.resolve("report.html"))) {
            for (String name : Figures.NAMES) {
                Files.deleteIfExists(folder.resolve(name + ".svg"));
            }
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        return folder.resolve("report.html");
    }
}

package graphon.protocol.table;

import graphon.numerics.InputException;
import graphon.numerics.intake.Readings;
import graphon.protocol.read.ColumnChoice;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.text.CalendarTime;
import graphon.protocol.text.Cells;
import graphon.protocol.text.Numbered;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out a table's {@link Shape} from its header and first rows. It never guesses between two readings of them. */
final class ShapeFinder {
    /** In TrackMate's tables, ID is the spot, which lasts for one frame. */
    private static final List<String> SUREST_IDS = List.of("track_id", "id");

    private static final int TELLING_ROWS = 32;
    private static final Pattern ELEMENT = Pattern.compile("(.+)\\[\\d+]");

    private final Opening opening;
    private final ReadOptions options;
    private final ColumnChoice choice;
    private final Columns columns;
    private final Optional<Integer> chosenId;
    private final Optional<Integer> chosenLabel;
    private final List<Integer> chosenState;
    private final Optional<Integer> run;
    private final Shape.Clock clock;

    /** Takes the columns that the user has named, and those of the run and the time. */
    private ShapeFinder(Opening opening, ReadOptions options) {
        this.opening = opening;
        this.options = options;
        choice = options.columns();
        columns = new Columns(opening);
        Optional<Integer> chosenTime = choice.time().map(name -> columns.take(name, "--time"));
        chosenId = choice.id().map(name -> columns.take(name, "--id"));
        chosenLabel = choice.label().map(name -> columns.take(name, "--label"));
        chosenState = choice.state().stream()
                .flatMap(name -> takeState(name).stream())
                .toList();
        run = choice.run()
                .map(name -> columns.take(name, "--run"))
                .or(() -> columns.only(columns.named(Role.RUN::names), "--run"));
        clock = clock(chosenTime);
    }

    static Optional<Integer> timeColumn(Opening opening, ReadOptions options) {
        return new ShapeFinder(opening, options).clock.column();
    }

    static Shape find(Opening opening, ReadOptions options) {
        return new ShapeFinder(opening, options).find();
    }

    private Shape find() {
        Sensors sensors = new Sensors(opening, options, columns);
        if (choice.sensors().isPresent()) {
            return sensors.wide(clock, run);
        }
        Optional<Integer> id = chosenId.or(this::id);
        Optional<Integer> label = options.labels().isPresent() && id.isPresent()
                ? Optional.empty()
                : chosenLabel.or(() -> columns.only(labels(), "--label"));
        if (!choice.namesLongTable() && ((id.isEmpty() && label.isEmpty()) || sensors.areMany())) {
            return sensors.wide(clock, run);
        }
        int identity = id.or(() -> label)
                .orElseThrow(() -> columns.unclear("No column names the particle", "choose with --id"));
        List<Integer> axes = chosenState.isEmpty() ? state() : chosenState;
        int dimension = chosenState.isEmpty() ? dimension(axes) : axes.size();
        if (dimension > Readings.MAX_DIMENSION) {
            throw new InputException(
                    "A state has at most " + Readings.MAX_DIMENSION + " dimensions. Choose them with --state.");
        }
        return new Shape.Tall(
                clock,
                run,
                identity,
                label.filter(column -> id.isPresent()),
                axes.subList(0, dimension),
                axes.subList(dimension, axes.size()));
    }

    private Optional<Integer> id() {
        List<Integer> surest = SUREST_IDS.stream()
                .map(name -> columns.named(name::equalsIgnoreCase))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseGet(() -> columns.named(Role.ID::names));
        return columns.only(surest, "--id");
    }

    /** A label is a position, with or without a unit. TrackMate's LABEL is a name such as ID4012. */
    private List<Integer> labels() {
        return columns.named(Role.LABEL::names).stream()
                .filter(column -> opening.holds(
                        column,
                        cell -> Numbered.of(cell)
                                .filter(name -> name.before().isEmpty())
                                .isPresent()))
                .toList();
    }

    private Shape.Clock clock(Optional<Integer> chosen) {
        List<Integer> texts = columns.holding(cell -> !Cells.isNumber(cell));
        List<Integer> dates = columns.holding(Cells::isDate, texts);
        List<Integer> clocks =
                columns.holding(cell -> CalendarTime.secondsOfDay(cell).isPresent(), texts);
        boolean dateAlone = chosen.or(() -> sole(dates))
                .or(() -> sole(columns.named(Role.TIME::names).stream()
                        .filter(column -> !clocks.contains(column))
                        .toList()))
                .filter(column -> opening.holds(column, cell -> CalendarTime.isDateAlone(cell)))
                .isPresent();
        Optional<Integer> timeOfDay = sole(clocks).filter(column -> dateAlone).map(columns::take);
        Optional<Integer> column = chosen.or(() -> columns.only(columns.named(Role.TIME::names), "--time"))
                .or(() -> columns.only(dates, "--time"))
                .or(() -> columns.only(columns.named(Role.FRAME::names), "--time"))
                .or(this::leadingIndex);
        if (column.isEmpty() && options.timing().step().isEmpty()) {
            throw columns.unclear(
                    "No column names the time", "choose with --time, or give the step between rows with --dt");
        }
        return new Shape.Clock(column, timeOfDay);
    }

    /** A first column that ascends, before others that all have a number in their names. */
    private Optional<Integer> leadingIndex() {
        List<Integer> unnumbered = columns.free().stream()
                .filter(column -> columns.numbered(column).isEmpty())
                .toList();
        double[] values = opening.numbers(0).toArray();
        boolean ascends = IntStream.range(1, values.length).allMatch(row -> values[row] > values[row - 1]);
        return unnumbered.equals(List.of(0)) && ascends && opening.header().size() > 2
                ? Optional.of(columns.take(0))
                : Optional.empty();
    }

    /** A JSON array stands for its elements. */
    private List<Integer> takeState(String name) {
        List<Integer> elements = elements(name::equalsIgnoreCase);
        elements.forEach(columns::take);
        return elements.isEmpty() ? List.of(columns.take(name, "--state")) : elements;
    }

    private List<Integer> elements(Predicate<String> array) {
        return columns.named(name -> {
            Matcher element = ELEMENT.matcher(name);
            return element.matches() && array.test(element.group(1));
        });
    }

    private List<Integer> state() {
        List<Integer> unwrapped = axes(Stream.of("xu", "yu", "zu").map(name -> name::equals));
        List<Integer> axes =
                unwrapped.isEmpty() ? axes(Stream.of(Role.X, Role.Y, Role.Z).map(role -> role::names)) : unwrapped;
        axes = axes.isEmpty()
                ? elements(name -> Role.X.names(name) || Role.STATE.names(name) || name.startsWith("pos"))
                : axes;
        if (!axes.isEmpty()) {
            return axes;
        }
        List<Integer> numeric = columns.holding(Cells::isNumber).stream()
                .filter(column -> !columns.name(column).isEmpty())
                .toList();
        List<Integer> measured = numeric.stream()
                .filter(column -> !Role.HOUSEKEEPING.names(columns.name(column)))
                .toList();
        List<Integer> candidates = numeric.isEmpty() ? columns.free() : measured.isEmpty() ? numeric : measured;
        return List.of(columns.only(columns.named(Role.STATE::names), "--state")
                .or(() -> columns.only(candidates, "--state"))
                .orElseThrow(() -> columns.unclear("No column is left for the state", "choose with --state")));
    }

    private List<Integer> axes(Stream<Predicate<String>> names) {
        return names.map(columns::named)
                .takeWhile(found -> found.size() == 1)
                .map(found -> found.get(0))
                .toList();
    }

    /** Programs write a flat system with coordinates of zero. A feed's few first rows are too little to tell. */
    private int dimension(List<Integer> axes) {
        int dimension = axes.size();
        boolean telling =
                options.tolerance() != Damage.Tolerance.ANY || opening.rows().size() >= TELLING_ROWS;
        while (telling && dimension > 1 && isZero(axes.get(dimension - 1)) && !isZero(axes.get(0))) {
            dimension--;
        }
        return Math.min(axes.size(), options.dimension().orElse(dimension));
    }

    private boolean isZero(int column) {
        return opening.holds(column, Cells::isNumber) && opening.numbers(column).allMatch(value -> value == 0);
    }

    private static Optional<Integer> sole(List<Integer> candidates) {
        return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
    }
}

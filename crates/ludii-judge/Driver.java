import game.Game;
import game.equipment.component.Component;
import game.equipment.container.Container;
import game.types.board.SiteType;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import main.grammar.Description;
import main.grammar.Report;
import main.options.UserSelections;
import org.apache.commons.rng.core.source64.SplitMix64;
import other.context.Context;
import other.context.TempContext;
import other.move.Move;
import other.state.container.ContainerState;
import other.trial.Trial;

/**
 * Runs one game in Ludii, by commands on standard input. Each has one line as its answer, which starts with
 * {@code ok} or {@code error}. The caller makes all comparisons.
 */
public final class Driver {
    private Game game;
    private List<String> variables;
    private Context context;
    /** The moves that were last listed. */
    private final List<Move> moves = new ArrayList<>();

    private Driver() {
    }

    /** Answers commands until the input ends. */
    public static void main(final String[] arguments) throws IOException {
        final PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        // Ludii prints its own messages there.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        final Driver driver = new Driver();
        final BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            try {
                answers.println("ok " + driver.answer(List.of(line.split("\t"))));
            } catch (RuntimeException | ReflectiveOperationException | IOException | StackOverflowError error) {
                final StackTraceElement[] trace = error.getStackTrace();
                answers.println(("error " + error + " at " + (trace.length > 0 ? trace[0] : "")).replace('\n', ' '));
            }
        }
    }

    private String answer(final List<String> words) throws ReflectiveOperationException, IOException {
        return switch (words.get(0)) {
            case "load" -> load(Path.of(words.get(1)), words.subList(2, words.size()));
            case "start" -> start();
            case "moves" -> describe(legalMoves(context));
            case "outcomes" -> describe(randomOutcomes());
            case "play" -> play(moves.get(Integer.parseInt(words.get(1))));
            case "clock" -> String.valueOf(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
            default -> throw new IllegalArgumentException("no such command");
        };
    }

    private String load(final Path file, final List<String> names) throws IOException {
        final Report report = new Report();
        final UserSelections selections = new UserSelections(new ArrayList<>());
        game = (Game) compiler.Compiler.compile(new Description(Files.readString(file)), selections, report, false);
        variables = names;
        if (game.hasMissingRequirement() || game.willCrash()) {
            throw new IllegalStateException(game.requirementReport() + " " + game.crashReport());
        }
        return "";
    }

    private String start() {
        context = new Context(game, new Trial(game));
        game.start(context);
        return position(context, context.state().mover(), new String[0]);
    }

    /** The result, as each player's rank, or nothing if the game goes on. */
    private String play(final Move move) {
        game.apply(context, move);
        final StringJoiner ranks = new StringJoiner(" ");
        for (int player = 1; context.trial().over() && player <= game.players().count(); player++) {
            ranks.add(String.valueOf(context.trial().ranking()[player]));
        }
        return ranks.toString();
    }

    private List<Move> legalMoves(final Context position) {
        final List<Move> legal = new ArrayList<>();
        game.moves(position).moves().forEach(legal::add);
        return legal;
    }

    /** The move for each way in which the random numbers of this turn can fall. */
    private List<Move> randomOutcomes() throws ReflectiveOperationException {
        final Field generator = Context.class.getDeclaredField("rng");
        generator.setAccessible(true);
        final Odometer odometer = new Odometer();
        final List<Move> outcomes = new ArrayList<>();
        do {
            final Context copy = new Context(context);
            generator.set(copy, odometer);
            copy.trial().clearLegalMoves();
            outcomes.addAll(legalMoves(copy));
        } while (odometer.advance());
        return outcomes;
    }

    /** Each move's origin and target, and the position that it leads to. */
    private String describe(final List<Move> listed) {
        moves.clear();
        moves.addAll(listed);
        final String[] before = board(context);
        final StringJoiner text = new StringJoiner("\t");
        for (final Move move : moves) {
            final Context after = new TempContext(context);
            move.apply(after, true);
            text.add(move.from() + " " + move.to() + " " + position(after, after.state().next(), before));
        }
        return text.toString();
    }

    private String[] board(final Context position) {
        final SiteType type = game.board().defaultSite();
        final ContainerState state = position.containerState(0);
        final String[] sites = new String[game.board().topology().getGraphElements(type).size()];
        for (int site = 0; site < sites.length; site++) {
            final int what = state.what(site, type);
            if (what != 0) {
                final int count = game.requiresCount() ? state.count(site, type) : 1;
                sites[site] = position.components()[what].name() + ":" + state.state(site, type) + ":" + count;
            }
        }
        return sites;
    }

    /** The mover, the dice, the variables, the hands, and the sites that differ from those given. */
    private String position(final Context position, final int mover, final String[] before) {
        final Map<String, Integer> hands = new TreeMap<>();
        int pips = 0;
        for (final Container container : List.of(position.containers()).subList(1, position.containers().length)) {
            final ContainerState state = position.containerState(container.index());
            final int first = position.sitesFrom()[container.index()];
            for (int site = first; site < first + container.numSites(); site++) {
                final Component piece = position.components()[state.whatCell(site)];
                if (piece.isDie()) {
                    pips += piece.getFaces()[state.stateCell(site)];
                } else if (piece.index() != 0) {
                    hands.merge(piece.name(), state.countCell(site), Integer::sum);
                }
            }
        }
        final StringJoiner text = new StringJoiner(" ").add("mover=" + mover).add("pips=" + pips);
        for (final String name : variables) {
            text.add(name + "=" + (game.usesValueMap() ? position.state().getValue(name) : -1));
        }
        hands.forEach((name, count) -> text.add("hand:" + name + "=" + count));
        final String[] sites = board(position);
        for (int site = 0; site < sites.length; site++) {
            if (!Objects.equals(sites[site], site < before.length ? before[site] : null)) {
                text.add(site + "=" + Objects.requireNonNullElse(sites[site], "empty"));
            }
        }
        return text.toString();
    }

    /** Stands in for Ludii's random numbers, and counts through all their values. */
    private static final class Odometer extends SplitMix64 {
        private final List<Integer> digits = new ArrayList<>();
        private final List<Integer> bases = new ArrayList<>();
        private int drawn;

        @Override
        public int nextInt(final int bound) {
            if (drawn == digits.size()) {
                digits.add(0);
                bases.add(bound);
            }
            return digits.get(drawn++);
        }

        boolean advance() {
            drawn = 0;
            for (int last = digits.size() - 1; last >= 0; last--) {
                if (digits.get(last) + 1 < bases.get(last)) {
                    digits.set(last, digits.get(last) + 1);
                    return true;
                }
                digits.remove(last);
                bases.remove(last);
            }
            return false;
        }
    }
}

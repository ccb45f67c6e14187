package graphon.service;

import akka.actor.typed.ActorSystem;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.actors.Placement;
import graphon.numerics.InputException;
import graphon.numerics.Numbers;
import graphon.numerics.intake.Fate;
import graphon.protocol.read.Damage;
import graphon.protocol.read.ReadOptions;
import graphon.protocol.saved.Description;
import graphon.protocol.settings.ServeSettings;
import graphon.protocol.settings.Settings;
import graphon.protocol.settings.Tuning;
import graphon.protocol.text.Cells;
import graphon.store.NoStore;
import graphon.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The service's systems, by name. A method that changes them blocks until the store has the change. */
public final class Registry implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}");

    private final Config given;
    private final Context context;
    private final boolean shared;
    private final Map<String, Placement> adopted = new java.util.concurrent.ConcurrentHashMap<>();
    private final Settings defaults;
    private final HeapGuard heap;
    private final Map<String, LiveSystem> systems = new java.util.concurrent.ConcurrentSkipListMap<>();

    /** What every system shares. {@code blocking} has a thread for every task. */
    public record Context(
            ActorSystem<?> actors,
            Executor blocking,
            Store store,
            ServeSettings serve,
            String version,
            LongSupplier nanos) {}

    /**
     * {@code given} are the settings that the service was started with. It opens the systems that the store holds, unless
     * that is {@code shared} by a cluster: then each waits to be adopted.
     */
    public Registry(Config given, Context context, boolean shared) {
        this.given = given;
        this.context = context;
        this.shared = shared;
        defaults = Settings.of(given);
        heap = new HeapGuard(context.nanos);
        if (!shared) {
            context.store.systems().forEach((name, kept) -> restore(name, kept.get(), Placement.HERE));
        }
    }

    private void restore(String name, Store.Kept kept, Placement placement) {
        Settings settings = kept.description().settings(given, "The stored system " + name);
        LiveSystem system = new LiveSystem(name, settings, kept.description(), context.store, placement, context);
        system.restore(kept);
        systems.put(name, system);
        LOG.info(
                "Restored the system {}, with {} readings",
                name,
                Numbers.count(system.state().readings().of(Fate.ACCEPTED)));
    }

    public boolean isShared() {
        return shared;
    }

    /** Makes a name this node's, with the system of that name if the store has one. */
    public void adopt(String name, Placement placement) {
        Optional.ofNullable(context.store.systems().get(name)).ifPresent(kept -> restore(name, kept.get(), placement));
        adopted.put(name, placement);
    }

    /** Lets go of a name, for another node to adopt. A checkpoint spares that node the replay. */
    public void handOver(String name, boolean withCheckpoint) {
        LiveSystem system;
        synchronized (this) {
            adopted.remove(name);
            system = systems.remove(name);
        }
        if (system != null) {
            system.handOver(withCheckpoint).join();
        }
    }

    public static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InputException(
                    Cells.quote(name)
                            + " cannot name a system. Use up to 64 letters, digits, dots, hyphens and underscores, starting with a letter or digit.");
        }
    }

    public Context context() {
        return context;
    }

    public Tuning tuning() {
        return defaults.tuning();
    }

    public List<LiveSystem> all() {
        return List.copyOf(systems.values());
    }

    public Optional<LiveSystem> find(String name) {
        LiveSystem system = systems.get(name);
        if (system == null) {
            checkName(name);
            if (shared && !adopted.containsKey(name)) {
                throw LiveSystem.moving(name);
            }
        }
        return Optional.ofNullable(system);
    }

    public LiveSystem get(String name) {
        return find(name).orElseThrow(() -> new Refusal(Refusal.Kind.UNKNOWN, "There is no system " + name + "."));
    }

    /** Gives a system these settings over the service's own, and says whether it is new. */
    public synchronized boolean put(String name, Config own) {
        Settings settings = defaults.with(own);
        Optional<LiveSystem> known = find(name);
        known.ifPresentOrElse(
                system -> system.configure(own, settings).toCompletableFuture().join(),
                () -> create(name, own, context.store));
        return known.isEmpty();
    }

    /** A new system that is never stored, in place of an earlier one like it. */
    synchronized LiveSystem passing(String name, Config own) {
        if (find(name).filter(LiveSystem::isStored).isPresent()) {
            throw new InputException("The store has a system named " + name + " already. Add --ephemeral.");
        }
        find(name).ifPresent(earlier -> delete(name));
        return create(name, own, new NoStore());
    }

    public synchronized void delete(String name) {
        get(name).stop().join();
        context.store.delete(name).toCompletableFuture().join();
        systems.remove(name);
        LOG.info("Deleted the system {}", name);
    }

    /** How an input for a system is read, whether or not that exists yet. */
    public ReadOptions reading(String name, Config options) {
        return find(name)
                .map(system -> system.reading(options))
                .orElseGet(() -> defaults.with(options).reading())
                .tolerating(Damage.Tolerance.ANY);
    }

    public LiveSystem getOrCreate(String name) {
        return find(name).orElseGet(() -> {
            synchronized (this) {
                return find(name).orElseGet(() -> create(name, ConfigFactory.empty(), context.store));
            }
        });
    }

    public void checkMemory() {
        heap.check();
    }

    public void checkpoint() {
        all().forEach(system -> system.checkpoint().join());
    }

    /** Leaves the store with nothing to replay. */
    @Override
    public synchronized void close() {
        all().forEach(system ->
                system.checkpoint().thenCompose(saved -> system.stop()).join());
    }

    private LiveSystem create(String name, Config own, Store store) {
        if (systems.size() >= context.serve.limits().systems()) {
            throw new Refusal(
                    Refusal.Kind.TOO_MANY,
                    "The service has reached its limit of " + systems.size()
                            + " systems. Delete one, or raise serve.most-systems.");
        }
        heap.check();
        Settings settings = defaults.with(own);
        LiveSystem system = new LiveSystem(
                name,
                settings,
                Description.of(own, settings),
                store,
                adopted.getOrDefault(name, Placement.HERE),
                context);
        system.configure(own, settings).toCompletableFuture().join();
        systems.put(name, system);
        LOG.info("Created the system {}", name);
        return system;
    }
}

package graphon.cluster;

import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import java.util.concurrent.CompletableFuture;

/**
 * The sharded entity of one system: while it lives, its node has the system open and answers for it. Sharding decides
 * where that is.
 */
final class Owner extends AbstractBehavior<Owner.Command> {
    interface Command {}

    /** It is moving, or nobody has asked for it in a while. */
    record Leave() implements Command {}

    private record Closed() implements Command {}

    private final String name;
    private final Holdings holdings;
    private final Tunnel tunnel;
    private final ActorRefResolver actors;
    private CompletableFuture<Void> opened;

    static Behavior<Command> create(String name, Holdings holdings) {
        return Behaviors.setup(context -> new Owner(context, name, holdings));
    }

    private Owner(ActorContext<Command> context, String name, Holdings holdings) {
        super(context);
        this.name = name;
        this.holdings = holdings;
        tunnel = new Tunnel(context.getSystem());
        actors = ActorRefResolver.get(context.getSystem());
        opened = holdings.open(name);
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Wire.Forward.class, this::onForward)
                .onMessage(Wire.Look.class, this::onLook)
                .onMessage(Leave.class, leave -> onLeave())
                .build();
    }

    private Behavior<Command> onForward(Wire.Forward request) {
        actors.resolveActorRef(request.replyTo()).tell(tunnel.send(holdings.answer(open(), tunnel.receive(request))));
        return this;
    }

    private Behavior<Command> onLook(Wire.Look look) {
        var _ = open().thenRun(() -> actors.resolveActorRef(look.replyTo()).tell(holdings.state(name)));
        return this;
    }

    /** The store may have been away, a share may be lost, or a node that was cut off may have taken the system. */
    private CompletableFuture<Void> open() {
        if (opened.isDone() && (opened.isCompletedExceptionally() || !holdings.holds(name))) {
            opened = holdings.open(name);
        }
        return opened;
    }

    private Behavior<Command> onLeave() {
        getContext()
                .pipeToSelf(
                        opened.exceptionally(neverOpened -> null).thenCompose(done -> holdings.close(name)),
                        (done, failure) -> new Closed());
        // Sharding holds new messages back meanwhile, for the next owner.
        return Behaviors.receiveMessage(message -> message instanceof Closed ? Behaviors.stopped() : Behaviors.same());
    }
}

package graphon.cluster;

import akka.NotUsed;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorRefResolver;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.AbstractBehavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.actor.typed.javadsl.Behaviors;
import akka.actor.typed.javadsl.Receive;
import akka.stream.Materializer;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import graphon.actors.ParticleActors;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The sharded entity of one {@link Share}. It lives as long as the streams from and to the system's owner, and stores
 * nothing: if it is lost or moved, the owner opens the system again.
 */
final class ShareActor extends AbstractBehavior<ShareActor.Command> {
    interface Command {}

    record Stop() implements Command {}

    /** The first of the owner's records, and the rest. */
    private record Opened(byte[] start, Source<byte[], NotUsed> requests) implements Command {}

    private final Materializer materializer;
    private final CompletableFuture<Source<Record, NotUsed>> replies = new CompletableFuture<>();

    static Behavior<Command> create() {
        return Behaviors.setup(ShareActor::new);
    }

    private ShareActor(ActorContext<Command> context) {
        super(context);
        materializer = Materializer.createMaterializer(context);
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Wire.Open.class, this::onOpen)
                .onMessage(Opened.class, this::onOpened)
                .onMessage(Stop.class, stop -> Behaviors.stopped())
                .build();
    }

    private Behavior<Command> onOpen(Wire.Open open) {
        ActorSystem<?> system = getContext().getSystem();
        ActorRef<Command> self = getContext().getSelf();
        Pipes pipes = new Pipes(system, materializer);
        String reference = pipes.offerRecords(Source.completionStageSource(replies)
                .watchTermination((any, ended) -> ended.whenComplete((done, failure) -> self.tell(new Stop()))));
        ActorRefResolver.get(system)
                .resolveActorRef(open.replyTo())
                .tell(Node.nameOf(system.address()) + " " + reference);
        CompletionStage<Opened> opened = pipes.takeRecords(open.requests())
                .prefixAndTail(1)
                .map(parts -> new Opened(parts.first().get(0), parts.second()))
                .runWith(Sink.head(), materializer);
        getContext().pipeToSelf(opened, (first, failure) -> first == null ? new Stop() : first);
        return this;
    }

    private Behavior<Command> onOpened(Opened opened) {
        Share share =
                new Share(ParticleActors.spawn(getContext(), Wire.read(opened.start, ParticleActors.Start.class)));
        replies.complete(opened.requests.via(share.answers()));
        return this;
    }
}

package example;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import akka.stream.javadsl.Sink;
import akka.stream.javadsl.Source;
import graphon.actors.Estimates;
import graphon.actors.Monitor;
import graphon.actors.MonitorActor;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Estimation;
import graphon.numerics.estimate.Question;
import graphon.numerics.intake.Model;
import graphon.numerics.intake.Readings;
import graphon.numerics.intake.Topology;
import graphon.protocol.messages.MonitorCommand;
import java.util.concurrent.CompletionStage;

/** The chain's coupling by plain calls, by a stream and by an actor. */
public final class ThreeWays {
    private static final int STEPS = 8000;

    private ThreeWays() {}

    public static void main(String[] arguments) {
        ActorSystem<Void> system = ActorSystem.create(Behaviors.empty(), "chain");
        byStream(system)
                .whenComplete((last, failure) -> system.terminate())
                .toCompletableFuture()
                .join();
    }

    static Estimate byCalls() {
        Chain chain = new Chain();
        Estimation estimation = new Estimation(Model.on(Topology.LINE));
        for (int step = 0; step < STEPS; step++) {
            estimation.add(Readings.frame(step * Chain.DT, chain.positions, chain.step()));
        }
        Estimate estimate = estimation.finish();
        estimate.graphon().ifPresent(g -> System.out.println("g at lag 3: " + g.interpolate(3)));
        return estimate;
    }

    static CompletionStage<Estimate> byStream(ActorSystem<?> system) {
        Chain chain = new Chain();
        CompletionStage<Estimate> last = Source.range(0, STEPS - 1)
                .map(step -> Readings.frame(step * Chain.DT, chain.positions, chain.step()))
                .via(Estimates.flow(Model.on(Topology.LINE)))
                .wireTap(estimate -> System.out.println(estimate.status() + " " + estimate.notes()))
                .runWith(Sink.last(), system);
        return last;
    }

    static Behavior<Void> byActor(ActorRef<Estimate> replyTo) {
        return Behaviors.setup(context -> {
            Chain chain = new Chain();
            ActorRef<MonitorCommand> actor = context.spawn(MonitorActor.create(Model.on(Topology.LINE)), "chain");
            Monitor monitor = new Monitor(actor, context.getSystem());
            Source.range(0, STEPS - 1)
                    .map(step -> Readings.frame(step * Chain.DT, chain.positions, chain.step()))
                    .via(monitor.ingest())
                    .run(context.getSystem())
                    .thenCompose(done -> monitor.flush())
                    .thenCompose(receipt -> monitor.estimate(Question.COUPLING))
                    .thenAccept(replyTo::tell);
            return Behaviors.empty();
        });
    }
}

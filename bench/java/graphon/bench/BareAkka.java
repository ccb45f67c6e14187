package graphon.bench;

import akka.Done;
import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.Behaviors;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * What Akka costs by itself. With no argument it starts and stops an actor system. With a number of actors and of
 * rounds, it prints how many acknowledged messages a second one actor can send to them all, round by round.
 */
public final class BareAkka {
    private BareAkka() {}

    public static void main(String[] arguments) {
        ActorSystem<Void> system = ActorSystem.create(Behaviors.empty(), "bare");
        if (arguments.length > 0) {
            int actors = Integer.parseInt(arguments[0]);
            long messages = actors * Long.parseLong(arguments[1]);
            Rounds.printRates(messages, () -> {
                CompletableFuture<Long> done = new CompletableFuture<>();
                system.systemActorOf(
                        sender(actors, messages, done), "sender" + System.nanoTime(), akka.actor.typed.Props.empty());
                return done.join();
            });
        }
        system.terminate();
        system.getWhenTerminated().toCompletableFuture().join();
    }

    private static Behavior<Done> sender(int actors, long messages, CompletableFuture<Long> done) {
        Behavior<ActorRef<Done>> echo = Behaviors.receiveMessage(replyTo -> {
            replyTo.tell(Done.done());
            return Behaviors.same();
        });
        return Behaviors.setup(context -> {
            List<ActorRef<ActorRef<Done>>> children = Stream.generate(() -> context.spawnAnonymous(echo))
                    .limit(actors)
                    .toList();
            long[] answered = {0};
            children.forEach(child -> child.tell(context.getSelf()));
            return Behaviors.receiveMessage(answer -> {
                if (++answered[0] == messages) {
                    done.complete(answered[0]);
                    return Behaviors.stopped();
                }
                if (answered[0] % actors == 0) {
                    children.forEach(child -> child.tell(context.getSelf()));
                }
                return Behaviors.same();
            });
        });
    }
}

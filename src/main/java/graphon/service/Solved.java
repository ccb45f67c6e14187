package graphon.service;

import graphon.protocol.output.Answer;
import java.util.Map;
import java.util.function.Function;

/** An answer as it was solved. Each way of showing it is worked out once, however many are shown it. */
public final class Solved {
    private final Answer answer;
    private final Map<String, String> shown = new java.util.concurrent.ConcurrentHashMap<>();

    Solved(Answer answer) {
        this.answer = answer;
    }

    public Answer answer() {
        return answer;
    }

    public String as(String way, Function<Answer, String> showing) {
        return shown.computeIfAbsent(way, any -> showing.apply(answer));
    }
}

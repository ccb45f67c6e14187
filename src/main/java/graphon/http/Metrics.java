package graphon.http;

import akka.http.javadsl.model.ContentTypes;
import akka.http.javadsl.model.HttpResponse;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import graphon.numerics.deconvolution.Coupling;
import graphon.numerics.estimate.Estimate;
import graphon.numerics.estimate.Status;
import graphon.service.Feed;
import graphon.service.FeedState;
import graphon.service.LiveSystem;
import graphon.service.Registry;
import graphon.service.SystemState;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** The systems in Prometheus' text format. */
final class Metrics {
    /** Well within a scrape's usual timeout. After it, the last solve stands in. */
    private static final long PATIENCE_SECONDS = 4;

    private final List<Sample> samples;
    private final List<Feed.Status> feeds;
    private final boolean storing;

    /** {@code estimate} is that of the latest regime. */
    private record Sample(SystemState state, Optional<Estimate> estimate) {
        Labels labels(String... more) {
            return Labels.of(more).add("system", state.name());
        }

        Stream<Map.Entry<Labels, Double>> alone(Optional<Double> value) {
            return value.filter(Double::isFinite).stream().map(known -> Map.entry(labels(), known));
        }

        Optional<Coupling> measures() {
            return estimate.flatMap(Estimate::curves).flatMap(Estimate.Curves::measures);
        }
    }

    private Metrics(List<Sample> samples, List<Feed.Status> feeds, boolean storing) {
        this.feeds = feeds;
        this.storing = storing;
        this.samples = samples;
    }

    static CompletionStage<HttpResponse> of(Registry registry, List<Feed> feeds) {
        List<LiveSystem> systems = registry.all();
        Config plain = ConfigFactory.empty();
        return CompletableFuture.allOf(systems.stream()
                        .map(system -> CompletableFuture.completedFuture(plain).thenCompose(system.questions()::paced))
                        .toArray(CompletableFuture<?>[]::new))
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .handle((solved, slowOrFailed) -> new Metrics(
                                systems.stream()
                                        .map(system -> new Sample(
                                                system.state(),
                                                system.questions()
                                                        .last(plain)
                                                        .map(last -> latestRegime(
                                                                last.answer().estimate()))))
                                        .toList(),
                                feeds.stream().map(Feed::status).toList(),
                                registry.context().store().fault().isEmpty())
                        .response());
    }

    private static Estimate latestRegime(Estimate whole) {
        return whole.regimes().isEmpty() ? whole : whole.regimes().getLast();
    }

    private HttpResponse response() {
        MetricSnapshots all = new MetricSnapshots(
                gauge(
                        "graphon_status",
                        "1 for the verdict on the latest regime, and 0 for the others.",
                        bySystem(sample -> Stream.of(Status.values())
                                .map(status -> Map.entry(
                                        sample.labels("status", status.word()),
                                        flag(status
                                                == sample.estimate
                                                        .map(Estimate::status)
                                                        .orElse(Status.UNDETERMINED)))))),
                gauge(
                        "graphon_strength",
                        "The rate at which the others pull a displaced particle back, in the latest regime.",
                        bySystem(sample -> sample.alone(
                                sample.measures().map(found -> found.strength().value())))),
                gauge(
                        "graphon_range",
                        "The width of the coupling in the labels' units, in the latest regime.",
                        bySystem(sample -> sample.alone(
                                sample.measures().map(found -> found.range().value())))),
                gauge(
                        "graphon_last_reading_age_seconds",
                        "Since a reading was accepted.",
                        bySystem(sample -> sample.alone(Optional.of(sample.state.silence())))),
                gauge(
                        "graphon_feed",
                        "1 for the state of the system's feed, and 0 for the others.",
                        bySystem(sample -> Stream.of(FeedState.values())
                                .map(feed -> Map.entry(
                                        sample.labels("state", feed.word()), flag(feed == sample.state.feed()))))),
                gauge(
                        "graphon_store_writable",
                        "0 while the store refuses writes.",
                        Stream.of(Map.entry(Labels.EMPTY, flag(storing)))),
                gauge(
                        "graphon_broker_connected",
                        "1 while a feed has its broker.",
                        byFeed(feed -> flag(feed.connected()))),
                counter("graphon_messages", "Messages from a broker.", byFeed(feed -> (double) feed.messages())),
                counter("graphon_bad_messages", "Messages that were set aside, whole or in part.", byFeed(feed ->
                        (double) feed.bad())),
                counter(
                        "graphon_changes",
                        "Changes of the coupling.",
                        bySystem(sample -> sample.alone(Optional.of((double) sample.state.changes())))),
                counter(
                        "graphon_readings",
                        "Readings, by what became of them.",
                        bySystem(sample -> sample.state.readings().byName().entrySet().stream()
                                .filter(count -> !count.getKey().equals("setAside"))
                                .map(count ->
                                        Map.entry(sample.labels("fate", count.getKey()), (double) count.getValue())))));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, all, EscapingScheme.UNDERSCORE_ESCAPING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Replies.empty(200)
                .withEntity(ContentTypes.parse(PrometheusTextFormatWriter.CONTENT_TYPE), text.toByteArray());
    }

    private Stream<Map.Entry<Labels, Double>> byFeed(Function<Feed.Status, Double> value) {
        return feeds.stream().map(feed -> Map.entry(Labels.of("feed", feed.kind()), value.apply(feed)));
    }

    private Stream<Map.Entry<Labels, Double>> bySystem(Function<Sample, Stream<Map.Entry<Labels, Double>>> values) {
        return samples.stream().flatMap(values);
    }

    private static MetricSnapshot gauge(String name, String help, Stream<Map.Entry<Labels, Double>> values) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        values.forEach(value -> gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                .labels(value.getKey())
                .value(value.getValue())
                .build()));
        return gauge.build();
    }

    private static MetricSnapshot counter(String name, String help, Stream<Map.Entry<Labels, Double>> values) {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
        values.forEach(value -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                .labels(value.getKey())
                .value(Math.max(0, value.getValue()))
                .build()));
        return counter.build();
    }

    private static double flag(boolean set) {
        return set ? 1 : 0;
    }
}

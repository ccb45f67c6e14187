package graphon.feeds;

import graphon.numerics.estimate.Status;
import graphon.protocol.settings.FeedSettings;
import graphon.protocol.table.Message;
import graphon.service.Feed;
import graphon.service.Registry;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Takes readings from every partition of some Kafka topics. The offsets are kept in the store, behind the readings. */
public final class KafkaFeed implements Feed {
    private static final Duration LOOK = Duration.ofMillis(100);
    private static final Duration ANSWER = Duration.ofSeconds(5);
    private static final long BETWEEN_PROBES = Duration.ofMillis(500).toNanos();
    private static final long BETWEEN_SURVEYS = Duration.ofSeconds(3).toNanos();

    private final FeedSettings settings;
    private final FeedSettings.Kafka kafka;
    private final Registry.Context context;
    private final int batchSize;
    private final Inbox inbox;
    private final Map<String, String> marks;
    private final CompletableFuture<Void> running;

    public KafkaFeed(Registry registry, FeedSettings settings) {
        this.settings = settings;
        kafka = settings.kafka().orElseThrow();
        context = registry.context();
        batchSize = registry.tuning().batchSize();
        marks = new java.util.concurrent.ConcurrentHashMap<>(context.store().marks());
        inbox = new Inbox(registry, settings, "kafka", kafka.toString());
        running = CompletableFuture.runAsync(() -> inbox.keepConnecting(this::connect), context.blocking());
    }

    private void connect() {
        Map<String, Object> properties = new HashMap<>(Map.of(
                "group.id",
                "graphon",
                "max.poll.records",
                20_000,
                "isolation.level",
                "read_committed",
                "allow.auto.create.topics",
                false,
                "enable.metrics.push",
                false,
                "fetch.max.wait.ms",
                (int) LOOK.toMillis(),
                "receive.buffer.bytes",
                -1,
                "auto.offset.reset",
                "earliest"));
        properties.putAll(kafka.client());
        properties.putAll(Map.of("bootstrap.servers", kafka.servers(), "enable.auto.commit", false));
        try {
            KafkaConsumer<byte[], byte[]> consumer =
                    new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
            try {
                new Reading(consumer).run();
            } finally {
                consumer.close(org.apache.kafka.clients.consumer.CloseOptions.timeout(Duration.ofSeconds(1)));
            }
        } catch (RuntimeException e) {
            inbox.disconnected(e instanceof TimeoutException ? "no broker answers" : withoutSecrets(e));
        }
    }

    /** Kafka's messages may quote a setting that it cannot read. */
    private String withoutSecrets(Throwable fault) {
        if (fault.getCause() != null) {
            return withoutSecrets(fault.getCause());
        }
        return kafka.client().entrySet().stream()
                .filter(setting -> setting.getKey().matches(".*(password|jaas|secret|key$).*"))
                .flatMap(setting -> Pattern.compile("[\\s\"'=;]+").splitAsStream(setting.getValue()))
                .filter(word -> !word.isEmpty() && !word.matches("username|password|required"))
                .reduce(String.valueOf(fault.getMessage()), (message, word) -> message.replace(word, "***"));
    }

    private static String mark(TopicPartition partition) {
        return "kafka " + partition;
    }

    /** Where a partition ended at some time. */
    private record End(long offset, long time) {}

    /** One consumer's work. A delivery is under way while the next messages are read. */
    private final class Reading {
        private final KafkaConsumer<byte[], byte[]> consumer;
        private final Merger<TopicPartition> merger = new Merger<>(batchSize, System.nanoTime());
        private final Map<TopicPartition, End> ends = new HashMap<>();
        private long probed = System.nanoTime();
        private CompletableFuture<Map<TopicPartition, Long>> delivery = CompletableFuture.completedFuture(Map.of());

        Reading(KafkaConsumer<byte[], byte[]> consumer) {
            this.consumer = consumer;
        }

        void run() {
            try {
                for (long surveyed = System.nanoTime() - BETWEEN_SURVEYS; !inbox.isClosed(); ) {
                    if (System.nanoTime() - surveyed >= BETWEEN_SURVEYS) {
                        survey();
                        surveyed = System.nanoTime();
                    }
                    read(consumer.poll(LOOK));
                }
            } finally {
                delivery.join();
            }
        }

        /** Takes on new partitions, and finds whether the brokers are there: polling alone never says. */
        private void survey() {
            List<TopicPartition> all = kafka.topics().stream()
                    .flatMap(topic -> consumer.partitionsFor(topic, ANSWER).stream())
                    .map(info -> new TopicPartition(info.topic(), info.partition()))
                    .sorted(Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition))
                    .toList();
            if (all.isEmpty()) {
                throw new KafkaException("there is no topic " + String.join(" or ", kafka.topics()) + " yet");
            }
            Map<TopicPartition, Long> first = consumer.beginningOffsets(all, ANSWER);
            List<TopicPartition> added = all.stream()
                    .filter(partition -> !consumer.assignment().contains(partition))
                    .toList();
            if (!added.isEmpty()) {
                consumer.assign(all);
            }
            for (TopicPartition partition : added) {
                long offset = Optional.ofNullable(marks.get(mark(partition)))
                        .map(Long::parseLong)
                        .orElse(first.getOrDefault(partition, 0L));
                if (offset < first.getOrDefault(partition, 0L)) {
                    inbox.setAside(
                            first.getOrDefault(partition, 0L) - offset,
                            "the broker deleted messages of " + partition + " before they were read.");
                }
                consumer.seek(partition, offset);
                merger.assign(partition, offset, System.nanoTime());
            }
            inbox.connected();
            // Only so that Kafka's own tools show the lag.
            Map<TopicPartition, OffsetAndMetadata> safe = new HashMap<>();
            delivery.getNow(Map.of())
                    .forEach((partition, offset) -> safe.put(partition, new OffsetAndMetadata(offset)));
            consumer.commitAsync(safe, (offsets, failure) -> {});
        }

        private void read(ConsumerRecords<byte[], byte[]> polled) {
            for (TopicPartition partition : polled.partitions()) {
                List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
                String system = settings.system().orElse(partition.topic());
                List<Message> messages = records.stream()
                        .filter(record -> record.value() != null)
                        .map(record -> new Message(
                                record.value(),
                                system,
                                Optional.empty(),
                                record.key(),
                                settings.stamp() ? OptionalLong.of(record.timestamp()) : OptionalLong.empty()))
                        .toList();
                merger.add(
                        partition,
                        records.get(0).offset(),
                        records.getLast().offset() + 1,
                        inbox.open(messages),
                        System.nanoTime());
            }
            confirmEnds();
            List<Inbox.Parcel> due = merger.release();
            Map<TopicPartition, Long> offsets = merger.offsets();
            consumer.resume(consumer.paused());
            consumer.pause(merger.ahead());
            if (!due.isEmpty() || (delivery.isDone() && !offsets.equals(delivery.join()))) {
                delivery.join();
                delivery = CompletableFuture.supplyAsync(() -> deliver(due, offsets), context.blocking());
            }
        }

        /** Asks the brokers, since the consumer's own idea of its lag is as old as its last fetch. */
        private void confirmEnds() {
            long now = System.nanoTime();
            if (now - probed >= BETWEEN_PROBES) {
                consumer.endOffsets(consumer.assignment(), ANSWER)
                        .forEach((partition, offset) -> ends.putIfAbsent(partition, new End(offset, now)));
                probed = System.nanoTime();
            }
            Map.copyOf(ends).forEach((partition, end) -> {
                if (consumer.position(partition, ANSWER) >= end.offset) {
                    merger.confirm(partition, end.time);
                    ends.remove(partition);
                }
            });
        }

        /** Offsets that are lost only bring repeats, so nothing waits for them. */
        private Map<TopicPartition, Long> deliver(List<Inbox.Parcel> due, Map<TopicPartition, Long> offsets) {
            inbox.deliver(due);
            Map<String, String> moved = offsets.entrySet().stream()
                    .collect(Collectors.toMap(
                            entry -> mark(entry.getKey()),
                            entry -> entry.getValue().toString()));
            marks.putAll(moved);
            var _ = context.store().mark(moved);
            return offsets;
        }
    }

    @Override
    public Status status() {
        return inbox.status();
    }

    @Override
    public void close() {
        inbox.close();
        running.join();
    }
}

<configuration>
  <!-- stdout carries results alone. A command reports failures itself, so only the service logs, unless GRAPHON_LOG sets a level. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{ISO8601} %-5level %logger{24} %msg%n</pattern>
    </encoder>
  </appender>
  <!-- The feeds say how they stand. These would repeat it many times a second, with their settings. -->
  <logger name="org.apache.kafka" level="OFF"/>
  <logger name="akka.event.slf4j" level="OFF"/>
  <root level="${GRAPHON_LOG:-${graphon-log:-OFF}}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

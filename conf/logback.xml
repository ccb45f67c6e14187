<configuration>
  <!-- stdout carries results alone. The command reports failures itself, so the log is off unless GRAPHON_LOG sets a level. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level %logger{24} %msg%n</pattern>
    </encoder>
  </appender>
  <root level="${GRAPHON_LOG:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

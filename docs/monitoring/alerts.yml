# Prometheus alert rules for graphon serve. List this file under rule_files.
groups:
  - name: graphon
    rules:
      - alert: CouplingChanged
        expr: increase(graphon_changes_total[15m]) > 0
        annotations:
          summary: The coupling of {{ $labels.system }} has changed
      - alert: FeedDead
        expr: graphon_feed{state=~"stale|failed"} == 1
        for: 2m
        annotations:
          summary: The feed of {{ $labels.system }} is {{ $labels.state }}
      - alert: ReadingsLeftOut
        expr: >
          sum by (system) (rate(graphon_readings_total{fate=~"late|rejected"}[30m]))
          > 0.05 * sum by (system) (rate(graphon_readings_total[30m]))
        for: 30m
        annotations:
          summary: Over 5% of the readings of {{ $labels.system }} are late or rejected

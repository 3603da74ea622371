<?xml version="1.0" encoding="UTF-8"?>
<!-- Warnings only: at INFO, Graph Data Science writes tens of megabytes a minute. -->
<Configuration status="ERROR">
  <Appenders>
    <RollingRandomAccessFile name="DebugLog" fileName="${config:server.directories.logs}/debug.log"
                             filePattern="$${config:server.directories.logs}/debug.log.%i">
      <PatternLayout pattern="%d %p %m%n"/>
      <SizeBasedTriggeringPolicy size="5 MB"/>
      <DefaultRolloverStrategy max="1"/>
    </RollingRandomAccessFile>
  </Appenders>
  <Loggers>
    <Root level="WARN"><AppenderRef ref="DebugLog"/></Root>
  </Loggers>
</Configuration>

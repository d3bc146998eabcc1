<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0" name="pipeline">
  <fileSets>
    <fileSet>
      <directory>src/main/pipelines</directory>
    </fileSet>
    <fileSet>
      <directory/>
      <includes>
        <include>*.csv</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>

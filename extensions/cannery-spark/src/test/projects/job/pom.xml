<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cannery</groupId>
    <artifactId>pipeline-parent</artifactId>
    <version>@version@</version>
    <relativePath/>
  </parent>

  <groupId>com.example</groupId>
  <artifactId>job</artifactId>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.cannery</groupId>
  <artifactId>cannery</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Cannery</name>
  <description>A compiler for data pipelines: YAML in, specialised Java out.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>runtime-min</module>
    <module>codegen</module>
    <module>studio</module>
    <module>transform-maven-plugin</module>
    <module>archetypes/pipeline-parent</module>
    <module>archetypes/pipeline-archetype</module>
    <module>archetypes/transform-plugin-archetype</module>
    <module>extensions/cannery-testkit</module>
    <module>extensions/cannery-jdbc</module>
    <module>extensions/cannery-state</module>
    <module>extensions/cannery-cdc</module>
    <module>extensions/cannery-kafka</module>
    <module>extensions/cannery-s3</module>
    <module>extensions/cannery-hdfs</module>
    <module>extensions/cannery-js</module>
    <module>extensions/cannery-parquet</module>
    <module>extensions/cannery-ai</module>
    <module>extensions/cannery-engine</module>
    <module>extensions/cannery-spark</module>
    <module>extensions/cannery-flink</module>
    <module>it</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <graaljs.version>25.0.4</graaljs.version>
    <!-- From 1.1 on, it warns of every class that provides a generic service. -->
    <auto-service.version>1.0.1</auto-service.version>
    <jackson.version>2.23.0</jackson.version>
    <flink.version>2.3.0</flink.version>
    <!-- The one that Debezium uses, so that a project can have both extensions. -->
    <kafka.version>4.3.1</kafka.version>
    <junit.version>5.14.5</junit.version>
    <h2.version>2.3.232</h2.version>
    <mysql-driver.version>9.7.0</mysql-driver.version>
    <mariadb-driver.version>3.5.11</mariadb-driver.version>
    <postgresql-driver.version>42.7.13</postgresql-driver.version>
    <sqlite-driver.version>3.53.4.0</sqlite-driver.version>

    <!-- Tests with these JUnit tags need a server, an engine or minutes; the profile "slow" runs them too. -->
    <excludedGroups>slow</excludedGroups>
    <argLine/>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.cannery</groupId>
        <artifactId>runtime-min</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cannery</groupId>
        <artifactId>codegen</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.cannery</groupId>
        <artifactId>codegen</artifactId>
        <version>${project.version}</version>
        <type>test-jar</type>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${jackson.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>${junit.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.google.re2j</groupId>
        <artifactId>re2j</artifactId>
        <version>1.8</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>${auto-service.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <parameters>true</parameters>
            <compilerArgs>
              <!-- Bootstrapping invokedynamic for each concatenation would cost a short run a third of its time. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
            <annotationProcessorPaths>
              <path>
                <groupId>com.google.auto.service</groupId>
                <artifactId>auto-service</artifactId>
                <version>${auto-service.version}</version>
              </path>
            </annotationProcessorPaths>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <!-- Tests are short-lived, so the optimising compiler would only compete with them for the cores. -->
            <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${argLine}</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.80.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>benchmark</id>
      <modules>
        <module>it/benchmark</module>
      </modules>
    </profile>

    <!-- Adds a jar of sources to every module, and one of Javadoc to those with a public API. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <sourceFileExcludes>
                <exclude>**/internal/**</exclude>
              </sourceFileExcludes>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <detectOfflineLinks>false</detectOfflineLinks>
              <locale>en_US</locale>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>slow</id>
      <modules>
        <module>it/benchmark</module>
        <module>it/seatunnel-oracle</module>
        <module>it/flink</module>
      </modules>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>

    <profile>
      <id>flink-benchmark</id>
      <modules>
        <module>it/flink</module>
      </modules>
    </profile>

    <!-- The formatter and Error Prone on all code, NullAway on the source. `mvn spotless:apply` formats. -->
    <profile>
      <id>checks</id>
      <properties>
        <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/.* -Xep:MissingSummary:OFF -Xep:JavaLocalDateTimeGetNano:OFF -Xep:JavaInstantGetSecondsGetNano:OFF -Xep:InlineMeSuggester:OFF -Xep:EnumOrdinal:OFF -Xep:AddressSelection:OFF -Xep:StringSplitter:OFF -Xep:AnnotateFormatMethod:OFF</errorprone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <!-- Else AutoService's older Guava would be Error Prone's too. -->
                <path>
                  <groupId>com.google.guava</groupId>
                  <artifactId>guava</artifactId>
                  <version>33.7.2-jre</version>
                </path>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.cannery -XepOpt:NullAway:ExcludedFieldAnnotations=org.apache.maven.plugins.annotations.Parameter,javax.inject.Inject</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

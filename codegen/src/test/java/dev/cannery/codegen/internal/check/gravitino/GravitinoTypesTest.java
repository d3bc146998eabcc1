package dev.cannery.codegen.internal.check.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cannery.api.data.Type;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GravitinoTypesTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'boolean'             | boolean
            'byte unsigned'       | tinyint unsigned
            'short'               | smallint
            'integer unsigned'    | int unsigned
            'long unsigned'       | bigint unsigned
            'float'               | float
            'DECIMAL(10, 2)'      | decimal(10,2)
            'char(3)'             | char(3)
            'varchar(20)'         | varchar(20)
            'varchar(2147483647)' | string
            'uuid'                | string
            'interval_day'        | string
            'fixed(16)'           | bytes
            'time(3)'             | time
            'timestamp(0)'        | timestamp
            'timestamp_tz(6)'     | timestamp_tz
            'variant'             | json
            'geometry(EPSG:3857)' |
            {'type':'list','containsNull':false,'elementType':'integer'}                 | array<int>
            {'type':'list','elementType':'geography'}                                    |
            {'type':'map','valueContainsNull':false,'keyType':'string','valueType':'long'} | map<string,bigint not null>
            {'type':'struct','fields':[{'name':'a b','type':'date','nullable':false}]}   | struct<`a b`: date not null>
            {'type':'union','types':['string','integer']}                                |
            {'type':'unparsed','unparsedType':'mystery'}                                 |
            {'type':'external','catalogString':'MEDIUMINT UNSIGNED'}                     | int unsigned
            {'type':'external','catalogString':'DOUBLE UNSIGNED'}                        | double
            {'type':'external','catalogString':'YEAR'}                                   | smallint
            {'type':'external','catalogString':'LONGTEXT'}                               | string
            {'type':'external','catalogString':'MEDIUMBLOB'}                             | bytes
            {'type':'external','catalogString':'bigserial'}                              | bigint
            {'type':'external','catalogString':'jsonb'}                                  | json
            {'type':'external','catalogString':'mood'}                                   |
            """)
    void maps(String json, String expected) throws IOException {
        assertThat(GravitinoTypes.of(MAPPER.readTree(json.replace('\'', '"'))).map(Type::toString))
                .isEqualTo(Optional.ofNullable(expected));
    }
}

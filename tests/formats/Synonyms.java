import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Loads a synonyms file with Lucene's parser, and prints each mapping that it finds. */
public class Synonyms {
    public static void main(String[] arguments) throws Exception {
        var strict = new SolrSynonymParser(true, true, new StandardAnalyzer());
        strict.parse(Files.newBufferedReader(Path.of(arguments[0])));
        strict.build();
        var found = new TreeSet<String>();
        new SolrSynonymParser(true, true, new WhitespaceAnalyzer()) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keep) {
                found.add((from + "\t" + to).replace('\0', ' '));
            }
        }.parse(Files.newBufferedReader(Path.of(arguments[0])));
        found.forEach(System.out::println);
    }
}

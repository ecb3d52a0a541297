package dev.jobwright.gridengine.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.gridengine.ResourceName;
import dev.jobwright.gridengine.ResourceName.Per;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComplexesTest {
  /** Each gives the columns requestable, consumable and default. */
  @ParameterizedTest
  @CsvSource({
    "YES NO 0,   YES NO 0,     YES NO 0,  mem_free,   NODE",
    "YES NO 0,   YES NO 0,     YES YES 0, m_mem_free, SLOT",
    "YES JOB 2G, YES NO 0,     YES YES 0, h_vmem,     JOB",
    "YES YES 0,  FORCED YES 0, YES NO 0,  mem_free,   SLOT",
    "NO YES 1G,  YES HOST 0,   YES NO 0,  mem_free,   NODE"
  })
  void takesTheMemoryThatTheSiteCounts(
      String virtual, String free, String univas, String name, Per per) {
    Complexes complexes =
        Complexes.parse(
            """
            #name shortcut type relop requestable consumable default urgency
            h_stack h_stack MEMORY <= YES YES 8M 0
            h_vmem h_vmem MEMORY <= %s 0
            m_mem_free mfree MEMORY <= %s 0 YES 0.000000
            mem_free mf MEMORY <= %s 0
            """
                .formatted(virtual, univas, free));

    assertThat(complexes.memory()).contains(ResourceName.of(name, per));
  }

  @Test
  void findsGpusAndDiskOnlyWhereTheyAreCounted() {
    Complexes complexes =
        Complexes.parse(
            """
            gpu gpu BOOL == YES NO 0 0
            gpu_card gc RSMAP <= YES HOST 0 0
            gpu_mem gm MEMORY <= YES YES 0 0
            tmpfs tmpfs MEMORY <= YES JOB 10G 0
            """);

    assertThat(complexes.gpus()).contains(ResourceName.of("gpu_card", Per.NODE));
    assertThat(complexes.disk()).contains(ResourceName.of("tmpfs", Per.JOB));
    assertThat(complexes.exclusive()).isEmpty();
  }

  @Test
  void aQueueOffersTheEnvironmentsOfAnyOfItsHosts() {
    Settings queue =
        Settings.parse("qname a.q\npe_list NONE,[@ib=mpi \\\n   smp],[n1=smp]\n").get(0);

    assertThat(queue.words("pe_list")).containsExactly("mpi", "smp");
  }
}

// Text formats that declare their layout.
#include "data/reading.h"
#include "widrow/core/system.h"

namespace widrow::test {
namespace {

const std::string arff_header =
    "% remark\r\n@RELATION r\r\n@attribute 'a b' NUMERIC % remark\r\n@attribute grade{3, 1,NA}\r\n"
    "@attribute note string\r\n@attribute day date \"MM/dd/yyyy\"\r\n\r\n@data\r\n";

TEST(Arff, DeclaredTypesAreKept) {
  const std::string file =
      arff_header + "1.234, 1, 'it\\'s, 5%', 03/04/2020\r\n% remark\r\n?\tNA\t\"7\"\t?\r\n";
  const Table table = parse_table(file);
  EXPECT_EQ(to_csv(table), "a b,grade,note,day\n1.234,1,\"it's, 5%\",2020-03-04\n,'NA,7,\n");
  EXPECT_THAT(table.at("grade").levels, ElementsAre("1", "NA"));
  EXPECT_THAT(parse_table("@relation r\n@attribute c {a,A}\n@data\na\nA").at("c").levels,
              ElementsAre("a", "A"));
  expect_damage_is_handled(file);
}

TEST(Arff, WhatASparseRowLeavesOutIsZero) {
  EXPECT_EQ(cleaned(arff_header + "{0 2.5, 2 x}\n{1 1}\n{1 ?}\n"),
            "a b,grade,note,day\n2.5,3,x,\n0,1,,\n0,,,\n");
}

TEST(Arff, Refusals) {
  EXPECT_THAT(reading(arff_header + "1,2,x,?"), refuses("line 9: '2' is not among the values"));
  EXPECT_THAT(reading(arff_header + "1,1,x"), refuses("fewer values"));
  EXPECT_THAT(reading(arff_header + "1,1,two words,?"), refuses("more values"));
  EXPECT_THAT(reading(arff_header + "1,1,'x,?"), refuses("never closed"));
  EXPECT_THAT(reading(arff_header + "1,1,x,?,{2}"), refuses("--weight"));
  EXPECT_THAT(reading(arff_header + "{4 1}"), refuses("from 0 to 3"));
  EXPECT_THAT(reading(arff_header + "1,1,x,?\n2,1,x,?\n#,1,x,?"), refuses("line 11, column 'a b'"));
  EXPECT_THAT(reading(arff_header), refuses("no rows"));
}

TEST(Fann, OutputsAreTargets) {
  for (const char* file : {"2 1 3\n1\n2 3 4\n5\n6 7 8\n", "2 1 3\r\n\r\n1\t2 3 4 \r\n5 6 7 8"}) {
    const Table table = parse_table(file);
    EXPECT_EQ(to_csv(table), "input,output1,output2,output3\n1,2,3,4\n5,6,7,8\n");
    EXPECT_THAT(table.targets, ElementsAre("output1", "output2", "output3"));
    expect_damage_is_handled(file);
  }
  EXPECT_THAT(reading("3 2 1\n1 2\n3\n4 5\n6\n7 8\n"),
              refuses("promises 3 samples, but it holds 2"));
  EXPECT_THAT(reading("2 2 1\n1 2\n3\n4\n6\n"), refuses("line 4 has 1 values"));
}

TEST(Fann, APlainTableOfThreeColumnsIsNotOne) {
  EXPECT_EQ(parse_table("1 2 1\n4 5 6\n7 8 9\n").rows(), 3);
  EXPECT_EQ(parse_table("2 3 3\n4 5 6\n7 8 9\n").rows(), 3);
  EXPECT_EQ(parse_table("1 3 3\n4 5 6\n7 8 9\n").columns.size(), 6);
  EXPECT_EQ(parse_table("1 3 3\n4 5 6\n7 8 9\n", {.delimiter = "space"}).rows(), 3);
}

TEST(Fann, ALargeFileIsReadFromDiskInSlices) {
  const TemporaryFolder folder;
  replace_file(folder / "large",
               "50000 2 1\r\n" + repeated("0.125 -7" + std::string(77, ' ') + "\r\n3\r\n", 49'999) +
                   "1 2\r\n#\r\n");
  EXPECT_THAT([&] { read_table(folder / "large"); }, refuses("line 100000, column 'output'"));
  const Table table = read_table(folder / "large", {.missing = {"#"}});
  EXPECT_EQ(std::ranges::count(table.at("input1").values, 0.125), 49'999);
}

TEST(SomPak, LabelsFollowTheVectors) {
  const std::string file =
      "# remark\n2 hexa 3 1 bubble\n1 x 7 weight=2\n# remark\n3 4.5\n5 6 8 far\n";
  const Table table = parse_table(file);
  EXPECT_EQ(to_csv(table), "x1,x2,label1,label2\n1,,7,\n3,4.5,,\n5,6,8,far\n");
  EXPECT_EQ(table.at("label1").type, ColumnType::text);
  EXPECT_EQ(cleaned("2\n#n a b\n#l kind\n1 2 on\n \n"), "a,b,kind\n1,2,on\n");
  EXPECT_THAT(reading("2\n1 2\n3\n"), refuses("line 3 has 1 values"));
  EXPECT_EQ(cleaned("1\n2\n3\n"), "column1\n1\n2\n3\n");
  expect_damage_is_handled(file);
}

}  // namespace
}  // namespace widrow::test

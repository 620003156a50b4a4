# frozen_string_literal: true

require_relative "project_case"

class JUnitTest < ProjectCase
  def test_the_report_counts_and_names_each_kind_of_result
    report <<~RUBY
      def test_a = 2.times { pass }
      def test_b = flunk("wrong")
      def test_c = raise("broken")
      def test_d = skip("later")
      def test_e = skip("later")
      def teardown = (raise "untidy" if name == "test_e")
    RUBY

    assert_equal(%w[5 1 2 1], %w[tests failures errors skipped].map { |count| value("//testsuite/@#{count}") })
    assert_equal([nil, "failure", "error", "skipped", "error"], junit("//testcase").map { _1.elements[1]&.name })
    assert_equal(["UserTest", "test_a [node]", "2", "4"],
                 %w[classname name assertions line].map { |attribute| value("//testcase/@#{attribute}") })
  end

  def test_whatever_a_test_says_stays_text
    report <<~'RUBY'
      define_method("test_<a b=\"c\">&amp;\t\n\e é") do
        $stderr.write "</system-err>\0\xFF"
        flunk "]]></failure> & é\0\e[31m\uFFFF\r\n'next'\xFF"
      end
    RUBY

    assert_equal "test_<a b=\"c\">&amp;\t\n\\e é [node]", value("//testcase/@name")
    assert_equal "]]></failure> & é\\x00\\e[31m\\uFFFF\r\n'next'\\xFF", junit("//failure").first.text
    assert_equal '</system-err>\x00\xFF', junit("//system-err").first.text
  end

  private

  def report(methods)
    write_test methods, file: "node.rb"
    assert_failed rake(node_files: "node.rb", env: { "TEST" => "node.rb" })
  end

  def value(xpath) = junit(xpath).first.value
end

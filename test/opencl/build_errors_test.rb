# frozen_string_literal: true

require "test_helper"
require "tmpdir"

class BuildErrorsTest < ClverbsTest
  BROKEN = "kernel void k(global int *x) {\n  x[0] = 1;\n  x[1] = oops;\n}\n"
  BuildLog = OpenCL.const_get(:BuildLog)

  def test_a_failed_build_shows_the_line_and_no_temporary_file
    error = failure { OpenCL.build(BROKEN) }

    assert_shows error, "source:3:10", "  x[1] = oops;"
    assert_match(/oops;\n[ |]{9,}\^/, error.log)
    assert_includes error.message, error.log
    assert_instance_of OpenCL::Error::BUILD_PROGRAM_FAILURE, error
    refute_match(/tempfile|input\.cl|<kernel>/, error.full_message)
  end

  def test_several_strings_with_any_line_ends_count_as_one_text
    error = failure { OpenCL.build(["\uFEFF// one\r\n// two\r", BROKEN.gsub("\n", "\r\n")]) }

    assert_shows error, "source:5:10", "  x[1] = oops;"
  end

  def test_accented_text_is_shown_whatever_its_label
    error = failure { OpenCL.build(BROKEN.sub("x[1]", "/* é */ x[1]").b) }

    assert_shows error, "source:3:19", "  /* é */ x[1] = oops;"
  end

  def test_line_directives_name_the_text_after_them
    source = "kernel void k(global int *x) {\n#line 1 \"operation\"\nx[0] = 1;\nx[1] = oops;\n#line 1 \"clverbs\"\n}\n"

    assert_shows failure { OpenCL.build(source) }, "operation:2:8", "x[1] = oops;"
  end

  def test_a_macro_is_shown_where_it_is_used_and_where_it_is_defined
    error = failure { OpenCL.build("#define VALUE (1 + oops)\n#{BROKEN.sub("oops", "VALUE")}") }

    assert_shows error, "source:4:10", "  x[1] = VALUE;"
    assert_shows error, "source:1:20", "#define VALUE (1 + oops)"
    refute_includes error.log, "Spelling"
  end

  def test_a_failed_compile_shows_the_lines_of_its_source_and_its_headers
    input_headers = { "parts.h" => context.create_program_with_source("\nint part(void) { return lost; }\n") }
    error = failure { context.create_program_with_source("#include \"parts.h\"\n#{BROKEN}").compile(input_headers:) }

    assert_shows error, "parts.h:2:25", "int part(void) { return lost; }"
    assert_shows error, "source:4:10", "  x[1] = oops;"
  end

  def test_an_included_file_is_shown_under_its_path
    Dir.mktmpdir do |folder|
      File.write("#{folder}/k.h", BROKEN)

      assert_shows failure { OpenCL.build('#include "k.h"', options: "-I #{folder}") }, "#{folder}/k.h:3:10",
                   "  x[1] = oops;"
    end
  end

  def test_an_accented_include_path_works_whatever_its_label
    Dir.mktmpdir do |folder|
      File.write("#{FileUtils.mkdir("#{folder}/é").first}/k.h", "kernel void found(global int *x) {}")
      [Encoding::BINARY, Encoding::US_ASCII].each do |label|
        options = "-I #{folder}/é".force_encoding(label)

        assert_equal %w[found], OpenCL.build('#include "k.h"', options:).kernel_names
      end
    end
  end

  def test_a_line_that_the_compiler_has_quoted_is_not_quoted_again
    quotations = ["  x[1] = oops;\n         ^", "    3 |   x[1] = oops;\n      |          ^~~~"]
    %w[<kernel> input.cl 1].product(quotations) do |name, quotation|
      assert_equal "source:3:10: error: no\n#{quotation}",
                   BuildLog.new(BROKEN).rewrite("#{name}:3:10: error: no\n#{quotation}")
    end
  end

  def test_the_caret_stands_under_its_character
    assert_equal "source:1:10: error: no\n\t/* é */x\n\t       ^",
                 BuildLog.new("\t/* é */x").rewrite("error: /my home/tempfile_a1.cl:1:10: no")
  end

  def test_a_line_that_is_in_doubt_is_not_quoted
    log = BuildLog.new("#line 1 \"part\"\none\n#line 1 \"part\"\nanother\n")

    assert_equal "part:1:1: error: no\nsource:9:1: error: no",
                 log.rewrite("error: part:1:1: no\ninput.cl:9:1: error: no")
  end

  private

  def failure(&) = assert_raises(OpenCL::Error, &)

  def assert_shows(error, place, line)
    assert_match(/^#{Regexp.escape(place)}: (error|note): .*\n( *\d+ \| )?#{Regexp.escape(line)}\n/, error.message)
  end
end

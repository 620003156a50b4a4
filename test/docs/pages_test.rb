# frozen_string_literal: true

require "test_helper"
require_relative "reading"

# README.md and docs/. The examples that need an RDMA device are run by test/verbs/examples_test.rb.
class PagesTest < ClverbsTest
  include Docs::Reading
  parallelize_me!

  PAGES = Docs::Page.all.freeze

  PAGES.reject { Docs::Script.new(_1, rdma: false).empty? }.each do |page|
    define_method("test_the_examples_of_#{page.name}_work") { assert_page_works page }
  end

  def test_every_link_leads_somewhere
    assert_empty(PAGES.flat_map { |page| page.broken_links.map { "#{page.path}: #{_1}" } })
  end

  def test_the_option_parser_accepts_every_command_line
    lines = PAGES.flat_map { |page| page.spans.grep(/\bclverbs /) + page.blocks.flat_map { _1.commands.values } }

    refute_empty lines
    assert_empty(lines.flat_map { Docs::CommandLine.new(_1).refusals })
  end

  def test_ruby_that_is_not_run_is_at_least_ruby
    assert_empty(PAGES.flat_map(&:blocks).select { _1.ruby? && _1.excuse && !Ripper.sexp(_1.code) })
  end

  private

  # A page is many commands, on a machine that may be busy.
  def wait_or_kill(pid) = super(pid, seconds: 240)
end

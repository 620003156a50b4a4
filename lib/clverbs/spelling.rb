# frozen_string_literal: true

require "did_you_mean"

module Clverbs
  # Messages about wrong names.
  module Spelling
    # Says that `name` is no known `what`, and gives the nearest right one, or else all of them.
    def self.unknown(what, name, known)
      guess = DidYouMean::SpellChecker.new(dictionary: known.map(&:to_s)).correct(name.to_s).first
      guess ||= known.find { |right| right.to_s == name.to_s }
      hint = guess ? "did you mean #{guess.to_sym.inspect}?" : "known are: #{known.map(&:inspect).join(", ")}"
      "unknown #{what} #{name.inspect}; #{known.empty? ? "there are none" : hint}"
    end
  end
end

# frozen_string_literal: true

module Clverbs
  # Messages about wrong names.
  module Spelling # :nodoc: all
    # The one of the `words` that `word` is most likely a slip for, or nil.
    def self.nearest(word, words)
      require "did_you_mean"
      DidYouMean::SpellChecker.new(dictionary: words).correct(word).first
    end

    # Says that `name` is no known `what`, and gives the nearest right one, or else all of them.
    def self.unknown(what, name, known)
      guess = nearest(name.to_s, known.map(&:to_s))
      guess ||= known.find { |right| right.to_s == name.to_s }
      hint = guess ? "did you mean #{guess.to_sym.inspect}?" : "known are: #{known.map(&:inspect).join(", ")}"
      "unknown #{what} #{name.inspect}; #{known.empty? ? "there are none" : hint}"
    end
  end
end

// Every word that a shopper reads. A label is a string, or one for each plural form of {count}.

const LABELS = {
  heading: "Reviews for you",
  headingGeneral: "Reviews worth reading",
  headingHelpful: "Most helpful reviews",
  headingAll: "All reviews, newest first",
  reviews: { one: "{count} review", other: "{count} reviews" },
  stars: "{rating} out of 5 stars",
  topicsQuestion: "What matters to you?",
  moreTopics: "More topics",
  askLabel: "Or type your own",
  ask: "Find reviews",
  noMatch: "No review mentions {topics}.",
  updated: { one: "Showing {count} review.", other: "Showing {count} reviews." },
  failed: "The reviews could not be updated. Please try again.",
  verified: "Verified",
  incentivised: "Incentivised review",
  votes: { one: "{count} person found this helpful", other: "{count} people found this helpful" },
  praise: "Praise",
  fault: "Criticism",
  readMore: "Read more",
  readLess: "Show less",
  showMore: "Show more",
  all: { one: "See all reviews", other: "See all {count} reviews" },
  back: "Back to the selection",
  howItem: "Chosen automatically to cover what reviewers mention most, with both praise and criticism.",
  howCares: "Chosen automatically to cover the topics you picked, with both praise and criticism.",
  howReader: "Chosen automatically from the topics of your own reviews, with both praise and criticism.",
  howHistory: "Chosen automatically from the items you looked at, with both praise and criticism.",
  howHelpful: "Ordered by how many people found each review helpful.",
  covers: null, // such as "Covers {topics}.", to replace the service's English reason
  topics: {}, // what to call each aspect
};

class Wording {
  constructor(labels = {}, language = "") {
    this.labels = { ...LABELS, ...labels };
    try {
      this.locale = Intl.getCanonicalLocales(language.replace("_", "-"));
    } catch {
      this.locale = undefined; // the browser's own
    }
  }

  say(key, values = {}) {
    let label = this.labels[key];
    if (typeof label !== "string") label = label[new Intl.PluralRules(this.locale).select(values.count)] ?? label.other;
    return label.replace(/\{(\w+)\}/g, (_, name) => values[name]?.toLocaleString(this.locale) ?? "");
  }

  topic(aspect) {
    return Object.hasOwn(this.labels.topics, aspect) ? this.labels.topics[aspect] : aspect;
  }

  list(aspects, type = "conjunction") {
    return new Intl.ListFormat(this.locale, { type }).format(aspects.map((aspect) => this.topic(aspect)));
  }

  date(day) {
    return new Date(day).toLocaleDateString(this.locale, { dateStyle: "medium", timeZone: "UTC" });
  }
}

"""One invented review in each published layout, beside one that must be left out where the layout can say so."""

import io
import json
from datetime import date

import pytest

from reviewpick.sources.columns import SINGLE_ITEM
from reviewpick.sources.identity import reader_id
from reviewpick.sources.reading import Reading

TEXT, REPLY, MAIL, DAY = "The lid leaks a little.", "Thank you, we are on it.", "ann@shop.test", "2024-03-25T10:00:00Z"
COMMON = {"text": TEXT, "rating": 4, "date": date(2024, 3, 25)}
MAILED = {"user_id": reader_id(MAIL), "author": "Ann"}


def lines(*records):
    return "\n".join(map(json.dumps, records))


LAYOUTS = {
    "Judge.me": (
        "title,body,rating,review_date,curated,reviewer_name,reviewer_email,product_id,product_handle,reply,"
        "picture_urls,ip_address,metaobject_handle\n"
        f"Hm,{TEXT},4,{DAY},ok,Ann,{MAIL},11,mug,Thanks,http://a.test/1.jpg,192.0.2.1,r1\n"
        f",Buy watches,1,{DAY},spam,Bo,bo@shop.test,11,mug,,,192.0.2.2,r2\n",
        MAILED | {"item_id": "11", "item_name": "mug", "review_id": "r1", "title": "Hm", "photos": 1},
    ),
    "Yotpo": (
        "ID,Review Creation Date,Review Status,Review Score,Review Content,Sentiment Score,Thumbs Up,Comment Content,"
        "Comment Public,Reviewer Display Name,Reviewer Email,Reviewer Type,Product ID,Product Title\n"
        f"5,{DAY},Published,4,{TEXT},0.3,2,Thanks,false,Ann,{MAIL},verified_buyer,11,Mug\n"
        f"6,{DAY},Rejected,1,Buy watches,0.1,0,,,Bo,,anonymous,11,Mug\n",
        MAILED | {"item_id": "11", "item_name": "Mug", "review_id": "5", "helpful_votes": 2, "verified": True},
    ),
    "Yotpo API": (
        json.dumps({"status": {"code": 200, "message": "OK"}, "response": {
            "bottomline": {"average_score": 4.4}, "products": [{"id": 11, "name": "Mug"}],
            "reviews": [{"id": 5, "score": 4, "votes_up": 2, "content": TEXT, "created_at": DAY, "product_id": 11,
                         "user": {"user_id": 8, "display_name": "Ann"}, "comment": {"id": 9, "content": REPLY}},
                        {"id": 6, "score": 1, "content": "Gone", "product_id": 11, "deleted": True}]}}),
        {"item_id": "11", "review_id": "5", "user_id": "8", "author": "Ann", "helpful_votes": 2},
    ),
    "Bazaarvoice": (
        json.dumps({"Limit": 10, "Errors": [], "Results": [
            {"Id": "5", "ProductId": "11", "AuthorId": "u8", "UserNickname": "Ann", "Rating": 8, "RatingRange": 10,
             "ReviewText": TEXT, "SubmissionTime": DAY, "TotalPositiveFeedbackCount": 2, "TotalFeedbackCount": 3,
             "ModerationStatus": "APPROVED", "Photos": [{"Id": "1"}], "ClientResponses": [{"Response": REPLY}],
             "Badges": {"verifiedPurchaser": {"Id": "verifiedPurchaser"}}, "Pros": None,
             "ContextDataValues": {"IncentivizedReview": {"Value": "True"}}},
            {"Id": "6", "ProductId": "11", "ReviewText": "Rude", "ModerationStatus": "REJECTED"}]}),
        {"item_id": "11", "review_id": "5", "user_id": "u8", "author": "Ann", "helpful_votes": 2, "photos": 1,
         "verified": True, "incentivised": True},
    ),
    "WooCommerce": (
        "comment_ID,comment_post_ID,comment_author,comment_author_email,comment_author_IP,comment_date,"
        "comment_content,comment_approved,comment_parent,user_id,rating\n"
        f"5,11,Ann,{MAIL},192.0.2.1,{DAY},{TEXT},1,0,0,4\n"
        f"6,11,Shop,shop@shop.test,,{DAY},Thanks,1,5,1,\n"
        f"7,11,Bo,,,{DAY},Unchecked,0,0,0,1\n8,11,Cy,,,{DAY},Buy,spam,0,0,1\n",
        MAILED | {"item_id": "11", "review_id": "5"},
    ),
    "WooCommerce API": (
        json.dumps([{"id": 5, "date_created": DAY, "product_id": 11, "status": "approved", "reviewer": "Ann",
                     "reviewer_email": MAIL, "review": f"<p>{TEXT}</p>\n", "rating": 4, "verified": False,
                     "_links": {"self": [{"href": "http://a.test/5"}]}},
                    {"id": 6, "product_id": 11, "status": "hold", "review": "Unchecked"}]),
        MAILED | {"item_id": "11", "review_id": "5", "verified": False},
    ),
    "Trustpilot": (
        "Review Id,Review Created (UTC),Review Consumer User Id,Review Username,Review Content,Review Stars,"
        f"Reference Id,Company Response,Webshop Name,Business Unit Id,Location Id\n"
        f"5,{DAY},u8,Ann,{TEXT},4,77,Thanks,Mugs,b1,\n",
        {"item_id": "b1", "item_name": "Mugs", "review_id": "5", "user_id": "u8", "author": "Ann"},
    ),
    "Trustpilot API": (
        json.dumps({"links": [{"href": "http://a.test"}], "reviews": [
            {"id": "5", "consumer": {"id": "u8", "displayName": "Ann"}, "stars": 4, "text": TEXT, "createdAt": DAY,
             "businessUnit": {"id": "b1", "displayName": "Mugs", "trustScore": 4.6, "stars": 4.5}, "status": "active",
             "companyReply": {"text": REPLY}, "numberOfLikes": 2, "isVerified": True}]}),
        {"item_id": "b1", "item_name": "Mugs", "review_id": "5", "user_id": "u8", "author": "Ann", "helpful_votes": 2,
         "verified": True},
    ),
    "App Store Connect": (
        json.dumps({"data": [{"type": "customerReviews", "id": "5", "attributes": {
            "rating": 4, "title": "Hm", "body": TEXT, "reviewerNickname": "Ann", "createdDate": DAY}}],
            "included": [{"type": "customerReviewResponses", "attributes": {"responseBody": REPLY}}]}),
        {"item_id": SINGLE_ITEM, "review_id": "5", "author": "Ann", "title": "Hm"},
    ),
    "App Store feed": (
        json.dumps({"feed": {"id": {"label": "http://a.test/page=1"}, "title": {"label": "Reviews"}, "entry": [
            {"author": {"name": {"label": "Ann"}}, "updated": {"label": DAY}, "im:rating": {"label": "4"},
             "id": {"label": "5"}, "content": {"label": TEXT}, "im:voteSum": {"label": "2"}}]}}),
        {"item_id": SINGLE_ITEM, "review_id": "5", "author": "Ann", "helpful_votes": 2},
    ),
    "Google Play": (
        f"reviewId,userName,content,score,thumbsUpCount,at,replyContent\n5,Ann,{TEXT},4,2,{DAY},Thanks\n",
        {"item_id": SINGLE_ITEM, "review_id": "5", "author": "Ann", "helpful_votes": 2},
    ),
    "Google Business Profile": (
        json.dumps({"averageRating": 4.4, "reviews": [
            {"name": "r/5", "reviewer": {"displayName": "Ann"}, "starRating": "FOUR", "comment": TEXT,
             "createTime": DAY, "reviewReply": {"comment": REPLY}}, {"name": "r/6", "starRating": "ONE"}]}),
        {"item_id": SINGLE_ITEM, "review_id": "r/5", "author": "Ann"},
    ),
    "Amazon 2014 and 2018": (
        lines({"reviewerID": "u8", "asin": "011", "reviewerName": "Ann", "helpful": [2, 3], "reviewText": TEXT,
               "overall": 4.0, "summary": "Four Stars", "unixReviewTime": 1711324800}),
        {"item_id": "011", "user_id": "u8", "author": "Ann", "helpful_votes": 2},
    ),
    "Amazon 2023": (
        lines({"rating": 4.0, "title": "Hm", "text": TEXT, "images": [{"small_image_url": "a", "large_image_url": "b"}],
               "asin": "B2", "parent_asin": "B1", "user_id": "u8", "timestamp": 1711360800123, "helpful_vote": 2,
               "verified_purchase": True}),
        {"item_id": "B1", "user_id": "u8", "title": "Hm", "helpful_votes": 2, "verified": True, "photos": 1},
    ),
    "Yelp": (
        lines({"review_id": "5", "user_id": "u8", "business_id": "b1", "stars": 4.0, "useful": 2, "funny": 7,
               "text": TEXT, "date": "2024-03-25 10:00:00"}),
        {"item_id": "b1", "review_id": "5", "user_id": "u8", "helpful_votes": 2},
    ),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout):
    content, expected = LAYOUTS[layout]
    reading = Reading(io.StringIO(content))
    (review,) = reading.whole().to_dicts()
    if "review_id" not in expected:
        del review["review_id"]
    assert {name: cell for name, cell in review.items() if cell is not None} == COMMON | expected
    assert reading.report.tables[0].roles.layout == layout


def test_shop_databases_keep_out_guests_and_unapproved_rows():
    magento = "entity_pk_value,entity_id,status_id,detail\n11,1,1,Shown\n11,1,2,Waiting\n11,1,3,Refused\n"
    assert Reading(io.StringIO(magento)).whole().select("item_id", "text").rows() == [("11", "Shown")]
    presta = "id_product_comment,id_product,id_customer,content,grade,validate\n5,11,0,Shown,4,1\n6,11,8,Waiting,1,0\n"
    assert Reading(io.StringIO(presta)).whole().rows() == [("11", "5", None, "Shown", 4)]


def test_yelp_tips():
    tip = {"user_id": "u8", "business_id": "b1", "text": "Try the soup", "date": DAY, "compliment_count": 1}
    table = Reading(io.StringIO(lines(tip))).whole()
    assert table.select("item_id", "user_id", "text", "helpful_votes").rows() == [("b1", "u8", "Try the soup", 1)]
